//! The `arbitrary` feature.

use proptest::prelude::any;
use rayboard::{Move, Position};

use crate::arbitrary::check;

#[test]
fn arbitrary_bytes_give_valid_values() {
    use ::arbitrary::Unstructured;

    check(300, proptest::collection::vec(any::<u8>(), 0..300), |bytes| {
        let (position, mv): (Position, Move) = Unstructured::new(&bytes).arbitrary().unwrap();
        assert_eq!((position.to_setup().to_position(), Move::from_bits(mv.into())), (Ok(position), Some(mv)));
        let game: rayboard::Game = Unstructured::new(&bytes).arbitrary().unwrap();
        assert_eq!(game.to_string().parse::<rayboard::Game>().unwrap(), game);
        {
            let game: rayboard::variant::Game = Unstructured::new(&bytes).arbitrary().unwrap();
            assert_eq!(game.to_string().parse::<rayboard::variant::Game>().unwrap(), game);
        }
    });
}
