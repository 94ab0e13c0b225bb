#![no_main]

use rayboard::{FenError, Position, Problem, Setup};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for read in [Position::from_fen, Position::from_fen_chess960] {
        match read(text) {
            Ok(position) => rayboard_fuzz::exercise(&position),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
    if let Ok(setup) = Setup::from_fen(text) {
        match Position::from_fen(text) {
            Err(FenError::AmbiguousCastling { .. }) => {
                assert!(setup.problems().any(|problem| matches!(problem, Problem::UnusableCastlingRight { .. })));
            }
            read => assert_eq!(setup.to_position().ok(), read.ok()),
        }
        assert_eq!(setup.problems().any(|problem| problem.is_fatal()), setup.to_position().is_err());
        assert_eq!(Setup::from_fen(&setup.to_string()), Ok(setup));
    }
});
