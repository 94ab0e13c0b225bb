//! Pictures of a variant's position: the standard ones, with pockets in Crazyhouse.

use core::fmt;

use crate::diagram::shapes::{RANKS, piece_paths};
use crate::diagram::svg::{LIGHT, POCKET_HEIGHT, Svg, Tint};
use crate::diagram::text::Text;
use crate::types::{Bitboard, Color, Piece, PieceKind};
use crate::variant::moves::variant_move::Move;
use crate::variant::pockets::Pockets;
use crate::variant::position::Position;
use crate::variant::setup::Setup;

/// The strokes of a 0 and a 9, in the box of the digits that name the ranks.
const ZERO_AND_NINE: [&str; 2] = ["M4 0a4 6 0 0 0 0 12a4 6 0 0 0 0-12", "M8 3.8a4 3.8 0 1 0 0 .01q0 8.2-6.5 8.2"];

/// # Diagrams
impl Setup {
    /// The board in text, with the pockets in Crazyhouse.
    pub fn diagram(&self) -> Text {
        let mut text = self.standard.diagram();
        text.pockets = self.shown_pockets();
        text
    }

    /// The board as an image, with the pockets in Crazyhouse.
    pub fn svg(&self) -> Svg {
        let mut svg = self.standard.svg();
        svg.pockets = self.shown_pockets();
        svg
    }

    fn shown_pockets(&self) -> Option<Pockets> {
        self.variant.has_pockets().then_some(self.pockets)
    }
}

/// # Diagrams
impl Position {
    /// The board in text, with the pockets in Crazyhouse.
    pub fn diagram(&self) -> Text {
        self.to_setup().diagram()
    }

    /// The board as an image, with the pockets in Crazyhouse. A king in check is marked.
    pub fn svg(&self) -> Svg {
        let mut svg = self.to_setup().svg();
        svg.check = self.king(self.side_to_move()).filter(|_| self.in_check());
        svg
    }
}

impl Svg {
    /// [`last_move`](Self::last_move) for a move of a variant.
    pub fn last_variant_move(self, mv: Move) -> Self {
        self.last_move(mv.nearest_standard())
            .highlight(Bitboard::from(mv.to()).when(mv.dropped().is_some()), Tint::Yellow)
    }

    /// A strip on each side's edge of the board, with each kind of piece that the side holds, and how many.
    pub(super) fn write_pockets(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(pockets) = self.pockets else { return Ok(()) };
        let (left, width) = (-self.margin(), 800 + 2 * self.margin());
        for color in Color::ALL {
            let top = if color == self.bottom { 800 - left } else { left - POCKET_HEIGHT };
            writeln!(
                f,
                r##"<path fill="{LIGHT}" stroke="#3a342d" d="M{left} {top}h{width}v{POCKET_HEIGHT}h-{width}z"/>"##
            )?;
            let held = PieceKind::ALL.into_iter().rev().map(|kind| Piece::new(color, kind));
            for (piece, x) in held.filter(|&piece| pockets.count(piece) > 0).zip((0..).step_by(150)) {
                write!(f, r#"<g transform="translate({x} {})">{}"#, top + 4, piece_paths(piece))?;
                write_count(f, pockets.count(piece))?;
                f.write_str("</g>\n")?;
            }
        }
        Ok(())
    }
}

fn write_count(f: &mut fmt::Formatter<'_>, count: u8) -> fmt::Result {
    let digits = [100, 10, 1].into_iter().filter(|&unit| count >= unit).map(|unit| usize::from(count / unit % 10));
    for (digit, x) in digits.zip((92..).step_by(27)) {
        let strokes = if digit % 9 == 0 { ZERO_AND_NINE[digit / 9] } else { RANKS[digit - 1] };
        write!(
            f,
            r##"<path transform="translate({x} 56) scale(2.5)" fill="none" stroke="#3a342d" stroke-width="1.6" "##
        )?;
        write!(f, r#"stroke-linecap="round" stroke-linejoin="round" d="{strokes}"/>"#)?;
    }
    Ok(())
}
