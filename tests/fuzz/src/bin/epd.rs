#![no_main]

use rayboard::epd;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for entry in epd::read(file).chain(epd::read_chess960(file)) {
        match entry {
            Ok((_, record)) => assert_eq!(record.to_string().parse(), Ok(record)),
            Err(error) => assert!(error.to_string().starts_with("line ")),
        }
    }
});
