//! Reads a FEN, lists its moves in SAN, and makes each, with the crate that a feature chooses.

#![cfg_attr(target_arch = "wasm32", no_std)]

use core::fmt::{self, Write};

#[cfg(any(feature = "rayboard-default", feature = "rayboard-board"))]
fn list(fen: &str, out: &mut impl Write) -> Option<()> {
    let mut board = rayboard::Board::from_fen(fen).ok()?;
    for mv in board.legal_moves() {
        write!(out, "{} ", board.san(mv)).ok()?;
        board.make_unchecked(mv);
        core::hint::black_box(&board);
        board.unmake();
    }
    Some(())
}

#[cfg(all(feature = "rayboard", not(any(feature = "rayboard-default", feature = "rayboard-board"))))]
fn list(fen: &str, out: &mut impl Write) -> Option<()> {
    let position = rayboard::Position::from_fen(fen).ok()?;
    for mv in position.legal_moves() {
        write!(out, "{} ", position.san(mv)).ok()?;
        core::hint::black_box(&position.play_unchecked(mv));
    }
    Some(())
}

#[cfg(feature = "shakmaty")]
fn list(fen: &str, out: &mut impl Write) -> Option<()> {
    use shakmaty::{CastlingMode, Chess, Position, fen::Fen, san::SanPlus};

    let position: Chess = fen.parse::<Fen>().ok()?.into_position(CastlingMode::Standard).ok()?;
    for mv in position.legal_moves() {
        let mut child = position.clone();
        write!(out, "{} ", SanPlus::from_move_and_play_unchecked(&mut child, mv)).ok()?;
        core::hint::black_box(&child);
    }
    Some(())
}

#[cfg(feature = "cozy-chess")]
fn list(fen: &str, out: &mut impl Write) -> Option<()> {
    let board: cozy_chess::Board = fen.parse().ok()?;
    let failed = board.generate_moves(|moves| {
        moves.into_iter().any(|mv| {
            let mut child = board.clone();
            child.play_unchecked(mv);
            core::hint::black_box(&child);
            write!(out, "{} ", cozy_chess::util::display_san_move(&board, mv)).is_err()
        })
    });
    (!failed).then_some(())
}

struct Length(usize);

impl Write for Length {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += core::hint::black_box(text).len();
        Ok(())
    }
}

/// The length of the list for the start position.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn listed_bytes() -> usize {
    let (fen, mut length) = ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", Length(0));
    list(core::hint::black_box(fen), &mut length).map_or(0, |()| length.0)
}

#[cfg(target_arch = "wasm32")]
#[panic_handler]
fn stop(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
