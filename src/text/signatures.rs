//! Telling by its first bytes that a file is not chess text.

/// The name of a compressed file's format. Four bytes are enough.
#[inline]
pub(crate) fn compression(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        // The second is a frame that parallel compressors put first.
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => "zstd",
        [0x1F, 0x8B, ..] => "gzip",
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => "bzip2",
        [0xFD, b'7', b'z', b'X', ..] => "xz",
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => "zip",
        [b'7', b'z', 0xBC, 0xAF, ..] => "7z",
        [b'R', b'a', b'r', b'!', ..] => "rar",
        [0x04, 0x22, 0x4D, 0x18, ..] | [0x02, 0x21, 0x4C, 0x18, ..] => "lz4",
        _ => return None,
    })
}

/// Whether a line starts an HTML or XML document.
#[inline]
pub(crate) fn is_web_page(line: &[u8]) -> bool {
    let starts_with =
        |start: &str| line.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start.as_bytes()));
    ["<!doctype", "<html", "<?xml"].into_iter().any(starts_with)
}
