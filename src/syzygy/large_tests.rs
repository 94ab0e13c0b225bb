//! Tables of six and seven pieces, for which the tests have no real file.

use std::collections::HashMap;
use std::fs::{self, File};
use std::os::unix::fs::FileExt;

use crate::syzygy::arrangement::{Arrangement, View};
use crate::syzygy::layout::Kind;
use crate::syzygy::{Tablebase, Wdl};
use crate::{Color, Piece, Position, Setup, Square};

fn pieces(letters: &str) -> Vec<Piece> {
    letters.chars().filter_map(Piece::from_char).collect()
}

/// Seeded playable positions with White to move.
fn positions(pieces: &[Piece]) -> impl Iterator<Item = Position> {
    (1_u64..).filter_map(move |seed| {
        let (mut setup, bits) = (Setup::empty(), seed.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        pieces
            .iter()
            .enumerate()
            .for_each(|(nth, &piece)| _ = setup.put(Square::ALL[(bits >> (58 - 6 * nth)) as usize % 64], piece));
        setup.to_position().ok().filter(|position| position.occupied().len() == pieces.len())
    })
}

fn view(position: &Position) -> View<'_> {
    View { position, white: Color::White }
}

#[test]
fn the_largest_tables_have_the_sizes_of_the_format() {
    let size = |letters| Arrangement::new(&pieces(letters), &[0], 0).unwrap().size;
    assert_eq!([size("KQRkqr"), size("KQRBkqr")], [6_765_832_080, 392_418_260_640]);
}

#[test]
fn an_index_is_in_range_and_belongs_to_one_position_and_its_mirror_image() {
    for (letters, places) in
        [("KQRBkqr", &[2][..]), ("KkNNNrr", &[1]), ("PPPppKk", &[3, 1]), ("PPPPPKk", &[0]), ("pKkQQR", &[4])]
    {
        let (pieces, mut seen) = (pieces(letters), HashMap::new());
        let sections = [0, 1, 2, 3].map(|file| Arrangement::new(&pieces, places, file).unwrap());
        let place = |position: &Position| {
            let section = sections[0].section(view(position));
            (section, sections[section].index(view(position)))
        };
        for position in positions(&pieces).take(3000) {
            let (section, index) = place(&position);
            assert!(index < sections[section].size, "{position}");
            // Where the leading pawns are their own mirror image, each way round has its own index.
            assert!(letters.starts_with("PP") || place(&position.mirrored()) == (section, index), "{position}");
            let earlier = *seen.entry((section, index)).or_insert(position);
            assert!(earlier == position || earlier == position.mirrored(), "{position} and {earlier}");
        }
    }
}

/// A file of 6 GB that is nearly all a hole. Zero bits stand for draws, so only the blocks that are written have wins.
#[test]
fn a_block_beyond_four_gigabytes_is_found() {
    let (list, folder) = (pieces("KQRBkqr"), std::env::temp_dir().join(format!("rayboard-{}", std::process::id())));
    let arrangement = Arrangement::new(&list, &[0], 0).unwrap();
    let (spans, mut bytes) = (arrangement.size.div_ceil(1 << 21) as u32, Kind::Wdl.magic().to_vec());
    bytes.extend([0x71, 0, 0x66, 0x55, 0x44, 0x33, 0xEE, 0xDD, 0xCC, 0, 0, 10, 21, 0]);
    bytes.extend((32 * spans).to_le_bytes().into_iter().chain([1, 1, 0, 0, 18, 0]));
    // Symbols 0 and 1 are 256 draws and 256 wins. Each is twice the symbol two after it.
    let symbol = |number: u32| if number < 16 { (number + 2) * 0x1001 } else { 0xFF_F000 + 2 * (number - 15) };
    bytes.extend((0..18).flat_map(|number| symbol(number).to_le_bytes().into_iter().take(3)).chain([0x80, 2]));
    bytes.extend((0..spans).flat_map(|span| (32 * span + 16).to_le_bytes().into_iter().chain([0, 0])));
    bytes.resize(bytes.len() + 64 * spans as usize, 0xFF);
    let blocks_at = bytes.len().next_multiple_of(64) as u64;

    fs::create_dir_all(&folder).unwrap();
    let file = File::create(folder.join("KQRBvKQR.rtbw")).unwrap();
    file.write_all_at(&bytes, 0).and(file.write_all_at(&[1; 16], blocks_at + 32 * 1024 * u64::from(spans))).unwrap();
    let tablebase = Tablebase::open(&folder).unwrap();
    let block_at = |position: &Position| blocks_at + 1024 * (arrangement.index(view(position)) >> 16);
    let is_quiet = |position: &Position| !position.legal_moves().iter().any(|&mv| position.is_capture(mv));
    for position in positions(&list).filter(is_quiet).filter(|position| block_at(position) > 1 << 32).take(20) {
        assert_eq!(tablebase.wdl(&position), Ok(Wdl::Draw));
        file.write_all_at(&[0xFF; 32], block_at(&position)).unwrap();
        assert_eq!(tablebase.wdl(&position), Ok(Wdl::Win));
    }
    assert_eq!(tablebase.memory_used(), 0);
    fs::remove_dir_all(folder).unwrap();
}
