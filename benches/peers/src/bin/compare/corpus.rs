//! The positions that every library gets.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayboard::Game;
use rayboard::pgn::Reader;

use crate::builds::home;

const POSITIONS: usize = 4096;

/// Writes shuffled positions, each with the move played there. Returns the paths of the games and of those positions.
pub fn prepare(pgn: Option<&Path>) -> Result<(PathBuf, PathBuf)> {
    let (folder, outside) = (home().join("target"), home().join("../../../shared/data/pgn/bench.pgn"));
    fs::create_dir_all(&folder)?;
    let mut random = fastrand::Rng::with_seed(1);
    let pgn = match pgn {
        Some(path) => path.into(),
        None if outside.exists() => outside,
        None => {
            eprintln!("no games given: using random ones");
            fs::write(
                folder.join("random.pgn"),
                (0..2000).map(|_| random_game(&mut random).to_string()).collect::<String>(),
            )?;
            folder.join("random.pgn")
        }
    };
    let mut reader = Reader::new(fs::File::open(&pgn).with_context(|| pgn.display().to_string())?);
    let mut lines = Vec::new();
    while let Some(record) = reader.next_record()? {
        record.main_line(|position, mv| lines.push(format!("{position}\t{}\n", position.san(mv))))?;
    }
    ensure!(lines.len() >= POSITIONS, "{} has fewer than {POSITIONS} moves", pgn.display());
    random.shuffle(&mut lines);
    fs::write(folder.join("corpus.tsv"), lines[..POSITIONS].concat())?;
    Ok((pgn, folder.join("corpus.tsv")))
}

fn random_game(random: &mut fastrand::Rng) -> Game {
    let mut board = rayboard::Board::default();
    while let Some(mv) = random.choice(board.legal_moves()).filter(|_| board.ply() < 80) {
        board.make_unchecked(mv);
    }
    Game::from(&board)
}
