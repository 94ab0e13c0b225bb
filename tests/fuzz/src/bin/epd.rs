#![no_main]

use rayboard::epd::{self, ErrorKind};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for entry in epd::read(file).chain(epd::read_chess960(file)) {
        match entry {
            Ok((_, record)) => assert_eq!(record.to_string().parse(), Ok(record)),
            Err(error) => {
                let is_about_file = matches!(error.kind, ErrorKind::Compressed(_) | ErrorKind::WebPage);
                assert!(is_about_file || error.to_string().starts_with("line "));
            }
        }
    }
});
