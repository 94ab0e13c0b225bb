//! A variant's names, and the other facts that its rule set states.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::rules::variant_name::{letters, standard_kind};
use crate::types::Bitboard;
use crate::variant::rules::rule_set::RuleSet;
use crate::variant::variant::{Variant, with_rules};

/// An error from reading the name of a [`Variant`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the variant {0:?} is not supported: the variants are {names}", names = all_names())]
pub struct VariantError(String);

fn all_names() -> String {
    Variant::ALL.iter().map(|variant| variant.name()).collect::<Vec<_>>().join(", ")
}

impl Variant {
    /// The name for a command line or a URL, like `king-of-the-hill`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        with_rules!(self, |Rules| Rules::NAME)
    }

    /// The squares that a king must reach to win: the centre in King of the Hill, and the eighth rank in Racing Kings.
    /// The other variants have none.
    ///
    /// ```
    /// use rayboard::Square;
    /// use rayboard::variant::Variant;
    ///
    /// assert!(Variant::KingOfTheHill.goal_squares().iter().eq([Square::D4, Square::E4, Square::D5, Square::E5]));
    /// assert!(Variant::Atomic.goal_squares().is_empty());
    /// ```
    #[must_use]
    pub const fn goal_squares(self) -> Bitboard {
        with_rules!(self, |Rules| Rules::GOAL_SQUARES)
    }

    pub(crate) const fn tag(self) -> &'static str {
        with_rules!(self, |Rules| Rules::TAG)
    }

    /// The variant's byte in a packed position.
    pub(crate) const fn number(self) -> u8 {
        with_rules!(self, |Rules| Rules::NUMBER)
    }

    pub(crate) fn from_number(number: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.number() == number)
    }

    pub(crate) const fn has_castling(self) -> bool {
        with_rules!(self, |Rules| Rules::HAS_CASTLING)
    }

    pub(crate) const fn has_pockets(self) -> bool {
        with_rules!(self, |Rules| Rules::HAS_POCKETS)
    }

    pub(crate) const fn counts_checks(self) -> bool {
        with_rules!(self, |Rules| Rules::COUNTS_CHECKS)
    }

    /// Reads a name, and whether it says Chess960 too, as `Crazyhouse960` does.
    pub(crate) fn read(name: &str) -> Result<(Self, bool), VariantError> {
        if let Some(chess960) = standard_kind(name) {
            return Ok((Self::Standard, chess960));
        }
        let all = letters(name);
        let without_960 = all.strip_suffix("960").or(all.strip_suffix("frc"));
        let bare = without_960.unwrap_or(&all);
        let bare = bare.strip_suffix("chess").filter(|&rest| rest != "anti").unwrap_or(bare);
        let is_named = |variant: &&Self| {
            letters(variant.name()) == bare || with_rules!(variant, |Rules| Rules::OTHER_NAMES).contains(&bare)
        };
        let variant = Self::ALL.iter().find(is_named).ok_or_else(|| VariantError(name.into()))?;
        Ok((*variant, without_960.is_some()))
    }
}

/// Reads the usual spellings of a name. Case, spaces and dashes do not matter.
impl FromStr for Variant {
    type Err = VariantError;

    fn from_str(name: &str) -> Result<Self, VariantError> {
        // An empty tag means standard chess, but an empty argument is a mistake.
        if letters(name).is_empty() { Err(VariantError(name.into())) } else { Ok(Self::read(name)?.0) }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.tag())
    }
}
