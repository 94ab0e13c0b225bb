//! Writing a variant's FEN: the standard writer's text, with what the variants add put in.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::fen::writer::Fen as StandardFen;
use crate::types::Square;
use crate::variant::position::Position;
use crate::variant::setup::{CHECKS, Setup};

/// The FEN of a variant's position, with a choice of spelling. `Display` writes it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Fen<'a> {
    position: &'a Position,
    standard: StandardFen<'a>,
}

impl Fen<'_> {
    /// Writes X-FEN, as in [standard chess](crate::Fen::x_fen).
    pub const fn x_fen(self) -> Self {
        Self { standard: self.standard.x_fen(), ..self }
    }

    /// Writes every castling right as its rook's file.
    pub const fn shredder(self) -> Self {
        Self { standard: self.standard.shredder(), ..self }
    }

    /// Names the passed square after every double step from the second rank, even if nothing can capture there.
    pub const fn always_en_passant(self) -> Self {
        Self { standard: self.standard.always_en_passant(), ..self }
    }

    /// Names the passed square only if a capture there is legal. That is the default, except in X-FEN.
    pub const fn legal_en_passant(self) -> Self {
        Self { standard: self.standard.legal_en_passant(), ..self }
    }

    /// Leaves out the two move counters, as EPD does.
    pub const fn without_counters(self) -> Self {
        Self { standard: self.standard.without_counters(), ..self }
    }
}

/// # Writing FEN
impl Position {
    /// The FEN that `Display` writes, ready for other spellings.
    pub const fn fen(&self) -> Fen<'_> {
        self.fen_from(self.base.fen())
    }

    pub(crate) const fn fen_from<'a>(&'a self, standard: StandardFen<'a>) -> Fen<'a> {
        Fen { position: self, standard }
    }
}

/// Adds the pockets, the promoted pieces and the checks of a setup to its standard FEN.
fn extend(setup: &Setup, standard: &str) -> String {
    let mut fields: Vec<_> = standard.split(' ').map(String::from).collect();
    let mut squares = Square::ALL.map(Square::flipped).into_iter().filter(|&square| setup.occupied().contains(square));
    let mut is_promoted =
        |c: char| c.is_alphabetic() && squares.next().is_some_and(|square| setup.promoted.contains(square));
    fields[0] = fields[0].chars().flat_map(|c| [Some(c), is_promoted(c).then_some('~')]).flatten().collect();
    if setup.variant.has_pockets() || !setup.pockets.is_empty() {
        fields[0] += &format!("[{}]", setup.pockets);
    }
    if setup.variant.counts_checks() || setup.remaining_checks != [CHECKS; 2] {
        fields.insert(4, format!("{}+{}", setup.remaining_checks[0], setup.remaining_checks[1]));
    }
    fields.join(" ")
}

impl fmt::Display for Fen<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variant = self.position.variant();
        if variant.has_pockets() || variant.counts_checks() {
            f.pad(&extend(&self.position.to_setup(), &self.standard.to_string()))
        } else {
            self.standard.fmt(f)
        }
    }
}

/// Writes FEN, with pockets like `[Qn]`, a promoted piece like `Q~`, and the checks that remain like `3+3`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fen().fmt(f)
    }
}

/// Writes FEN, with whatever the setup holds.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&extend(self, &self.standard.to_string()))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}, {self})", self.variant.name())
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Setup({}, {self})", self.variant.name())
    }
}
