#![no_main]

use rayboard::Position;
use rayboard::syzygy::Tablebase;

/// No fuzzer would guess a header's pieces, so each table has its start here, with a position.
const TABLES: [(&str, &[u8], &str); 3] = [
    ("KRvK", &[0x31, 0x00, 0xEE, 0x66, 0x44, 0], "8/8/8/1k6/8/6K1/5R2/8 w"),
    ("KNNvK", &[0x41, 0x10, 0xEE, 0x66, 0x22, 0x22], "8/8/8/1k6/8/6K1/5N2/7N b"),
    ("KPvK", b"\x33\x00\x11\x66\xEE\x11\x11\x66\xEE\x22\x11\xEE\x66\x00\x11\xEE\x66\0", "8/8/8/1k6/8/6K1/5P2/8 b"),
];

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8], &[u8])| {
    let ((name, start, fen), mut tables) = (TABLES[usize::from(input.0) % 3], Tablebase::new());
    let files = [("rtbw", [0x71, 0xE8, 0x23, 0x5D], input.1), ("rtbz", [0xD7, 0x66, 0x0C, 0xA5], input.2)];
    for (extension, magic, rest) in files {
        let mut bytes = [&magic[..], if input.0 < 240 { start } else { &[] }, rest].concat();
        bytes.resize(bytes.len().next_multiple_of(64) + 4096 + 16, 0);
        _ = tables.add_bytes(format!("{name}.{extension}"), bytes);
    }
    let position: Position = fen.parse().unwrap();
    _ = tables.dtz(&position);
    if let Ok(moves) = tables.moves(&position) {
        assert_eq!(moves.len(), position.count_legal_moves());
    }
});
