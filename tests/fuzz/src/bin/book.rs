#![no_main]

use rayboard::book::Book;

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8])| {
    let position = rayboard_fuzz::position(input.0);
    // No fuzzer would guess the key, so the bytes are also tried with it in every entry.
    let mut keyed = input.1.to_vec();
    keyed.chunks_exact_mut(16).for_each(|entry| entry[..8].copy_from_slice(&position.polyglot_key().to_be_bytes()));
    for book in [input.1, &keyed].into_iter().flat_map(Book::new) {
        assert!(book.moves(&position).all(|entry| position.legal_moves().contains(&entry.mv)));
    }
});
