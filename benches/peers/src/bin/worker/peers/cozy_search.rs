//! cozy-chess in a recorded search. It has no stages, exchanges or check test, so they are written here as engines do.

use arrayvec::ArrayVec;
use cozy_chess::{
    BitBoard, Board, Color, File, Move, Piece, Rank, Square, get_between_rays, get_bishop_moves, get_bishop_rays,
    get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves, get_rook_rays,
};

use crate::jobs::{Jobs, keep};
use crate::search::{Node, VALUES, facts_sum, noisy_sum, quiet_sum};

const BACK_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

fn value(piece: Piece) -> i32 {
    VALUES.get(piece as usize).copied().unwrap_or(0)
}

/// The diagonal sliders and the straight ones.
fn sliders(board: &Board) -> (BitBoard, BitBoard) {
    let queens = board.pieces(Piece::Queen);
    (board.pieces(Piece::Bishop) | queens, board.pieces(Piece::Rook) | queens)
}

fn slider_attackers(board: &Board, square: Square, occupied: BitBoard) -> BitBoard {
    let (diagonal, straight) = sliders(board);
    get_bishop_moves(square, occupied) & diagonal | get_rook_moves(square, occupied) & straight
}

/// The occupied squares after a noisy move, and whether it is en passant.
fn occupied_after(board: &Board, piece: Piece, mv: Move) -> (BitBoard, bool) {
    let occupied = board.occupied() ^ mv.from.bitboard() | mv.to.bitboard();
    if mv.promotion.is_none() && piece == Piece::Pawn && !board.occupied().has(mv.to) {
        return (occupied ^ Square::new(mv.to.file(), mv.from.rank()).bitboard(), true);
    }
    (occupied, false)
}

fn loses_nothing(board: &Board, piece: Piece, mv: Move) -> bool {
    let (to, (mut occupied, is_en_passant)) = (mv.to, occupied_after(board, piece, mv));
    let promotion = if BACK_RANKS.has(to) { value(Piece::Queen) - value(Piece::Pawn) } else { 0 };
    let mut at_risk = value(mv.promotion.unwrap_or(piece));
    let victim = if is_en_passant { value(Piece::Pawn) } else { board.piece_on(to).map_or(0, value) };
    // From the side of whoever has just captured. Ties go to the mover.
    let mut margin = victim + at_risk - value(piece);
    if margin >= at_risk + promotion {
        return true;
    }
    let pawns = |color: Color| get_pawn_attacks(to, !color) & board.colored_pieces(color, Piece::Pawn);
    let mut attackers = pawns(Color::White)
        | pawns(Color::Black)
        | get_knight_moves(to) & board.pieces(Piece::Knight)
        | get_king_moves(to) & board.pieces(Piece::King)
        | slider_attackers(board, to, occupied);
    let mut turn = !board.side_to_move();
    loop {
        attackers &= occupied;
        let own = attackers & board.colors(turn);
        if own.is_empty() {
            break;
        }
        let piece = Piece::ALL.into_iter().find(|&piece| !own.is_disjoint(board.pieces(piece))).unwrap();
        let equals = own & board.pieces(piece);
        let equals = if turn == Color::White { equals } else { equals.flip_ranks() };
        occupied ^= equals.next_square().unwrap().relative_to(turn).bitboard();
        attackers |= slider_attackers(board, to, occupied);
        if piece == Piece::King && !(attackers & occupied).is_disjoint(board.colors(!turn)) {
            break;
        }
        let gain = if piece == Piece::Pawn { promotion } else { 0 };
        (margin, at_risk) = (at_risk + gain - margin - 1, value(piece) + gain);
        if margin < 0 {
            break;
        }
        turn = !turn;
        if margin >= at_risk + promotion {
            break;
        }
    }
    turn != board.side_to_move()
}

fn gives_check(board: &Board, piece: Piece, mv: Move) -> bool {
    let (us, (occupied, _)) = (board.side_to_move(), occupied_after(board, piece, mv));
    let king = board.king(!us);
    let (diagonal, straight) = (get_bishop_moves(king, occupied), get_rook_moves(king, occupied));
    let (steps, jumps) = (get_pawn_attacks(king, !us), get_knight_moves(king));
    let direct = [steps, jumps, diagonal, straight, diagonal | straight, BitBoard::EMPTY];
    let others = board.colors(us) ^ mv.from.bitboard();
    let discovered = (diagonal & sliders(board).0 | straight & sliders(board).1) & others;
    direct[mv.promotion.unwrap_or(piece) as usize].has(mv.to) | !discovered.is_empty()
}

/// The pinned pieces of a side, and their pinners. The board knows only the first, and only for the side to move.
fn pins(board: &Board, color: Color) -> [u64; 2] {
    let (king, (diagonal, straight), mut pins) = (board.king(color), sliders(board), [0; 2]);
    for sniper in (get_bishop_rays(king) & diagonal | get_rook_rays(king) & straight) & board.colors(!color) {
        let blockers = get_between_rays(king, sniper) & board.occupied();
        if (blockers.len() == 1) & blockers.is_subset(board.colors(color)) {
            pins = [pins[0] | blockers.0, pins[1] | sniper.bitboard().0];
        }
    }
    pins
}

fn danger(board: &Board) -> [u64; 6] {
    let (us, them) = (board.side_to_move(), !board.side_to_move());
    let occupied = board.occupied() ^ board.king(us).bitboard();
    let pawns = board.colored_pieces(them, Piece::Pawn);
    let beside = (pawns - File::A.bitboard()).0 >> 1 | (pawns - File::H.bitboard()).0 << 1;
    fn union(pieces: BitBoard, attacks: impl Fn(Square) -> BitBoard) -> u64 {
        pieces.into_iter().fold(0, |all, from| all | attacks(from).0)
    }
    let (diagonal, straight) = (|from| get_bishop_moves(from, occupied), |from| get_rook_moves(from, occupied));
    [
        if them == Color::White { beside << 8 } else { beside >> 8 },
        union(board.colored_pieces(them, Piece::Knight), get_knight_moves),
        union(board.colored_pieces(them, Piece::Bishop), diagonal),
        union(board.colored_pieces(them, Piece::Rook), straight),
        union(board.colored_pieces(them, Piece::Queen), |from| diagonal(from) | straight(from)),
        get_king_moves(board.king(them)).0,
    ]
}

impl Node for Board {
    type Move = Move;

    fn read_move(_: u16, uci: &str) -> Move {
        uci.parse().unwrap()
    }

    fn after(&mut self, mv: Move, search: impl FnOnce(&mut Self) -> u64) -> u64 {
        let mut child = self.clone();
        child.play_unchecked(mv);
        search(&mut child)
    }

    fn ask<const STRONG: bool>(&self, killer: Option<Move>) -> u64 {
        let (us, mut sum) = (self.side_to_move(), 0);
        if STRONG {
            sum += facts_sum(self.checkers().0, Color::ALL.map(|color| pins(self, color)), danger(self));
        }
        let passed = self.en_passant().map(|file| Square::new(file, Rank::Sixth.relative_to(us)).bitboard());
        let (enemies, for_pawns) = (self.colors(!us), BACK_RANKS | passed.unwrap_or(BitBoard::EMPTY));
        // One pass serves both stages, which is faster than two.
        let (mut noisy, mut quiet) = (ArrayVec::<(Piece, Move), 128>::new(), ArrayVec::<Move, 256>::new());
        self.generate_moves(|moves| {
            let (mut loud, mut rest) = (moves, moves);
            loud.to &= if moves.piece == Piece::Pawn { enemies | for_pawns } else { enemies };
            noisy.extend(loud.into_iter().map(|mv| (moves.piece, mv)));
            if killer.is_some() {
                rest.to ^= loud.to;
                quiet.extend(rest);
            }
            false
        });
        for &(piece, mv) in &noisy {
            sum += noisy_sum(loses_nothing(self, piece, mv), gives_check(self, piece, mv));
        }
        sum + killer.map_or(0, |killer| quiet_sum(self.is_legal(killer), keep(&quiet).len()))
    }
}

pub fn add(jobs: &mut Jobs) {
    jobs.search("cozy-chess", |fen| Board::from_fen(fen, false).unwrap());
}
