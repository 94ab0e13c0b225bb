//! Decoding a move's word and its number with no position and no branch.

use crate::pgn::read::scan::{EACH_BYTE, len_before_below};
use crate::rays::table;
use crate::types::{Bitboard, File, PieceKind, Rank, Square};

/// What stands before a move's target square, such as `Nbx`.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// Where the piece may stand.
    pub(super) origins: Bitboard,
    /// The letters, first in the lowest byte.
    text: u32,
    pub(super) kind: PieceKind,
    pub(super) is_capture: bool,
}

/// It gives each of the 179 prefixes a place of its own, as [`PREFIXES`] asserts.
const MULTIPLIER: u32 = 0x72D4_E12B;
const PLACES: usize = 512;

const fn place(text: u32) -> usize {
    (text.wrapping_mul(MULTIPLIER) >> (32 - PLACES.ilog2())) as usize
}

static PREFIXES: [Prefix; PLACES] = {
    const FREE: u32 = u32::MAX;
    const fn add(all: &mut [Prefix; PLACES], letters: [u8; 2], origins: Bitboard, kind: PieceKind, is_capture: bool) {
        let letters = u16::from_le_bytes(letters) as u32;
        let text = letters | (b'x' as u32 * is_capture as u32) << (32 - letters.leading_zeros()).next_multiple_of(8);
        assert!(all[place(text)].text == FREE);
        all[place(text)] = Prefix { origins, text, kind, is_capture };
    }
    let mut all = [Prefix { origins: Bitboard::EMPTY, text: FREE, kind: PieceKind::Pawn, is_capture: false }; PLACES];
    add(&mut all, [0; 2], Bitboard::FULL, PieceKind::Pawn, false);
    let mut hint = 0;
    while hint < 17 {
        let (letter, origins) = match hint {
            0..8 => (b'a' + hint as u8, Bitboard::from_file(File::ALL[hint])),
            8..16 => (b'1' + hint as u8 - 8, Bitboard::from_rank(Rank::ALL[hint - 8])),
            _ => (0, Bitboard::FULL),
        };
        if hint < 8 {
            add(&mut all, [letter, 0], origins, PieceKind::Pawn, true);
        }
        let mut form = 2;
        while form < 12 {
            let kind = PieceKind::ALL[form / 2];
            add(&mut all, [kind.to_char() as u8, letter], origins, kind, form % 2 == 1);
            form += 1;
        }
        hint += 1;
    }
    all
};

/// A move's word, as far as its letters tell.
#[derive(Clone, Copy)]
pub(super) struct Spelling {
    place: u16,
    pub(super) to: Square,
    /// With its `+` or `#`.
    pub(super) len: u8,
}

impl Spelling {
    /// One that no piece fits.
    pub(super) const UNUSUAL: Self = Self { place: 1, to: Square::A1, len: 0 };

    /// Reads the word that some bytes start with. It may be a normal move, castling or a promotion.
    #[inline(always)]
    pub(super) fn read(bytes: [u8; 8]) -> Option<Self> {
        let word = u64::from_le_bytes(bytes);
        // Blanks, `+` and `#` are below `-`.
        let bits = 8 * len_before_below(bytes, b'-');
        let prefix_bits = bits.wrapping_sub(16) % 64;
        let (prefix, square) =
            (word & ((1 << prefix_bits) - 1), ((word >> prefix_bits) as u16).wrapping_sub(u16::from_le_bytes(*b"a1")));
        let len = bits as u8 / 8 + u8::from(word.wrapping_shr(bits) as u8 | 8 == b'+');

        let place = place(prefix as u32);
        if u64::from(PREFIXES[place].text) ^ prefix | u64::from(square & 0xF8F8) == 0 {
            return Some(Self { place: place as u16, to: Square::wrapping((square | square >> 5).into()), len });
        }
        let is_special = matches!(
            bytes[..bits as usize / 8],
            [b'O', b'-', b'O']
                | [b'O', b'-', b'O', b'-', b'O']
                | [b'a'..=b'h', b'1' | b'8', b'=', b'Q' | b'R' | b'B' | b'N']
                | [b'a'..=b'h', b'x', b'a'..=b'h', b'1' | b'8', b'=', b'Q' | b'R' | b'B' | b'N']
        );
        is_special.then_some(Self { len, ..Self::UNUSUAL })
    }

    #[inline(always)]
    pub(super) fn prefix(self) -> &'static Prefix {
        &PREFIXES[usize::from(self.place) % PLACES]
    }
}

const _: () = assert!(PREFIXES[Spelling::UNUSUAL.place as usize].origins.is_empty());

/// How many plies of a game have a number here.
pub(super) const NUMBERED_PLIES: usize = 1024;

/// By ply: its number, such as `12.` or `12...`, in the highest bytes.
static NUMBERS: [u64; NUMBERED_PLIES] = table!(NUMBERED_PLIES, 0, |ply| {
    let (mut text, mut number) = (if ply % 2 == 0 { 0x2E } else { 0x2E_2E2E_u64 }, ply as u64 / 2 + 1);
    while number > 0 {
        (text, number) = (text << 8 | (b'0' as u64 + number % 10), number / 10);
    }
    text << (text.leading_zeros() & !7)
});

/// The length of a ply's own number, if some bytes end with that and then only blanks. Otherwise 0.
#[inline(always)]
pub(super) fn number_len(bytes: [u8; 8], ply: usize) -> usize {
    let (before, number) = (u64::from_le_bytes(bytes), NUMBERS[ply % NUMBERED_PLIES]);
    let not_blank = (before & !(EACH_BYTE << 7)).wrapping_add(EACH_BYTE * (0x7F - 0x20)) | before;
    let before = before.wrapping_shl((not_blank & (EACH_BYTE << 7)).leading_zeros());
    let unused = number.trailing_zeros() & !7;
    core::hint::select_unpredictable((before ^ number) >> unused == 0, 8 - unused as usize / 8, 0)
}
