//! When castling is legal, in Chess960 too: as sets for a generator, and with its reasons for one move.

use crate::backend::lanes::Lanes;
use crate::movegen::illegal_move::IllegalMove;
use crate::rays::{between, table};
use crate::types::{Bitboard, CastlingSide, Color, File, Move, Square};

/// Castling is legal when `must_be_empty` is, `must_be_safe` is, and the rook is not pinned.
///
/// Only in Chess960 can a castling rook be pinned: along the back rank, where it uncovers the king's destination.
#[derive(Clone, Copy)]
pub(crate) struct CastlingPath {
    /// What king and rook cross or land on, less their own squares.
    pub(crate) must_be_empty: Bitboard,
    /// Where the king starts, what it crosses, and where it lands.
    pub(crate) must_be_safe: Bitboard,
}

/// By the king's file and the rook's: the two sets of a path on the first rank.
static PATHS: [[[u8; 2]; 8]; 8] = table!(8, [[0; 2]; 8], |king| table!(8, [0; 2], |rook| {
    let side = CastlingSide::of(File::ALL[king], File::ALL[rook]);
    let must_be_safe = span(Square::ALL[king], side.king_destination(Color::White));
    let crossed = must_be_safe | span(Square::ALL[rook], side.rook_destination(Color::White));
    [crossed & !(1 << king | 1 << rook), must_be_safe]
}));

/// Two squares of the first rank, and those between.
const fn span(a: Square, b: Square) -> u8 {
    between(a, b).0 as u8 | 1 << a as u8 | 1 << b as u8
}

impl CastlingPath {
    #[inline(always)]
    pub(crate) fn new(color: Color, king: Square, rook: Square) -> Self {
        let [must_be_empty, must_be_safe] = PATHS[king.file().index()][rook.file().index()];
        let at_home = |files: u8| Bitboard(u64::from(files) << color.pick(0, 56));
        Self { must_be_empty: at_home(must_be_empty), must_be_safe: at_home(must_be_safe) }
    }

    /// The squares of the path that forbid castling, where the enemy threatens `danger`.
    #[inline(always)]
    pub(crate) fn obstacles<L: Lanes>(&self, occupied: L, danger: L) -> L {
        occupied & self.must_be_empty | danger & self.must_be_safe
    }
}

/// Castling with a rook that has the right, or what forbids it. `attackers` gives the pieces that would give check to the
/// king on a square, if only the given squares held pieces.
#[inline]
pub(crate) fn try_castling(
    us: Color,
    [king, rook]: [Square; 2],
    occupied: Bitboard,
    attackers: impl Fn(Square, Bitboard) -> Bitboard,
) -> Result<Move, IllegalMove> {
    let (path, side) = (CastlingPath::new(us, king, rook), CastlingSide::of(king.file(), rook.file()));
    if let Some(blocker) = (path.must_be_empty & occupied).nearest(king, rook) {
        return Err(IllegalMove::CastlingBlocked { side, blocker });
    }
    let check = |square, occupied| match attackers(square, occupied).first() {
        Some(attacker) => Err(IllegalMove::CastlingThreatened { side, square, attacker }),
        None => Ok(()),
    };
    // The rook shields the king on its way, and has moved when the king lands.
    let landing = side.king_destination(us);
    let mut on_the_way = path.must_be_safe ^ landing | king;
    while let Some(square) = on_the_way.nearest(king, landing) {
        check(square, occupied ^ king)?;
        on_the_way ^= square;
    }
    check(landing, occupied ^ king ^ rook | side.rook_destination(us))?;
    Ok(Move::castling(us, king, rook.file()))
}
