//! The names that a `Variant` tag has for standard chess and Chess960.

use alloc::string::String;

/// A name's letters and digits, in lower case.
pub(crate) fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}

/// Whether a name means Chess960 and not standard chess. `None` if it means neither.
pub(crate) fn standard_kind(name: &str) -> Option<bool> {
    match letters(name).as_str() {
        "" | "standard" | "standardchess" | "chess" | "normal" | "classical" | "regular" | "orthodox"
        | "fromposition" | "nocastle" | "odds" | "oddschess" | "wild2" | "wild3" | "wild4" | "wild5" | "wild7"
        | "wild8" | "wild8a" => Some(false),
        "chess960" | "960" | "frc" | "dfrc" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "wildfr"
        | "freestyle" => Some(true),
        _ => None,
    }
}
