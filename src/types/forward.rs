//! Macros for a trait whose methods its types also have as their own.

/// Declares each method, with a link to the one of the standard type.
macro_rules! declare {
    ($type:ident: $($(#[$attribute:meta])* fn $name:ident $parameters:tt $(-> $output:ty)?;)+) => {$(
        #[doc = concat!(
            "See [`", stringify!($type), "::", stringify!($name), "`](crate::", stringify!($type), "::", stringify!($name), ")."
        )]
        $(#[$attribute])*
        fn $name $parameters $(-> $output)?;
    )+};
}

/// Implements each method by the type's own.
macro_rules! forward {
    ($type:ident: $($(#[$attribute:meta])* fn $name:ident $parameters:tt $(-> $output:ty)?;)+) => {
        $(forward!($(#[$attribute])* fn $name $parameters $parameters $($output)?);)+
    };
    (
        $(#[$attribute:meta])*
        fn $name:ident $parameters:tt (&$($receiver:ident)+ $(, $argument:ident: $kind:ty)*) $($output:ty)?
    ) => {
        $(#[$attribute])*
        #[inline(always)]
        fn $name $parameters $(-> $output)? {
            Self::$name(forward!(last $($receiver)+) $(, $argument)*)
        }
    };
    (last mut $this:ident) => { $this };
    (last $this:ident) => { $this };
}

pub(crate) use declare;
pub(crate) use forward;
