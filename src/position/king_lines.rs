//! The enemy sliders on a king's lines: those that give check, and those that one piece holds back.

use crate::position::position::Position;
use crate::rays::lines::between_first;
use crate::types::bitboard::Bitboard;
use crate::types::color::Color;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KingLines {
    /// The sliders that give check.
    pub(crate) checkers: Bitboard,
    /// The squares between those and the king.
    pub(crate) check_paths: Bitboard,
    /// The pieces, of either side, that alone shield the king from a slider.
    pub(crate) shields: Bitboard,
    /// The sliders behind a shield of the king's own side.
    pub(crate) pinners: Bitboard,
}

impl KingLines {
    /// It takes no branch unless more than two sliders are on the lines, which is rare.
    #[inline(always)]
    pub(crate) fn of(position: &Position, color: Color) -> Self {
        let (king, mut lines) = (position.king(color), Self::default());
        let mut snipers = position.army(!color, Bitboard::FULL).snipers(king);
        let mut add_first = |snipers: Bitboard| {
            let (sniper, path) = (snipers.only_first(), between_first(king, snipers));
            let blockers = path & position.occupied();
            let shield = blockers.when(!blockers.has_several());
            lines.checkers |= sniper.when(blockers.is_empty());
            lines.check_paths |= path.when(blockers.is_empty());
            lines.shields |= shield;
            lines.pinners |= sniper.when(shield.intersects(position.by_color(color)));
            snipers.without_first()
        };
        for _ in 0..2 {
            snipers = add_first(snipers);
        }
        while !snipers.is_empty() {
            snipers = add_first(snipers);
        }
        lines
    }
}
