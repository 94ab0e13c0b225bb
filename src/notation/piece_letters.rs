//! The letters that a language has for the pieces.

use core::fmt;
use core::str::FromStr;

use arrayvec::ArrayString;

use crate::notation::notated::Notated;
use crate::notation::san::error::SanError;
use crate::notation::uci::uci_move::UciMove;
use crate::position::position::Position;
use crate::text::typography::is_blank;
use crate::types::{Move, PieceKind};

/// The letters for king, queen, rook, bishop and knight. `Display` writes them in that order.
///
/// `FromStr` reads a language's code or English name, `figurines`, or five letters of your own. The language of a text
/// is never guessed: `R` is a rook in English and a king in French.
///
/// ```
/// use rayboard::{PieceLetters, Position};
///
/// let german: PieceLetters = "de".parse()?;
/// assert_eq!(german, "K D T L S".parse()?);
/// assert_eq!(Position::default().parse_san_with("Sf3", german)?.to_string(), "g1f3");
/// assert!(Position::default().parse_san_with("Nf3", german).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceLetters([(char, Option<char>); 5]);

const KINDS: [PieceKind; 5] =
    [PieceKind::King, PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight];

/// The ISO 639-1 code, the English name and the letters.
const LANGUAGES: [[&str; 3]; 23] = [
    ["ca", "Catalan", "R D T A C"],
    ["cs", "Czech", "K D V S J"],
    ["da", "Danish", "K D T L S"],
    ["de", "German", "K D T L S"],
    ["el", "Greek", "Ρ Β Π Α Ι"],
    ["en", "English", "K Q R B N"],
    ["es", "Spanish", "R D T A C"],
    ["et", "Estonian", "K L V O R"],
    ["fi", "Finnish", "K D T L R"],
    ["fr", "French", "R D T F C"],
    ["hr", "Croatian", "K D T L S"],
    ["hu", "Hungarian", "K V B F H"],
    ["is", "Icelandic", "K D H B R"],
    ["it", "Italian", "R D T A C"],
    ["nl", "Dutch", "K D T L P"],
    ["no", "Norwegian", "K D T L S"],
    ["pl", "Polish", "K H W G S"],
    ["pt", "Portuguese", "R D T B C"],
    ["ro", "Romanian", "R D T N C"],
    ["ru", "Russian", "Кр Ф Л С К"],
    ["sv", "Swedish", "K D T L S"],
    ["tr", "Turkish", "Ş V K F A"],
    ["uk", "Ukrainian", "Кр Ф Т С К"],
];

/// An error from making [`PieceLetters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LettersError {
    /// The text is neither a known language nor five letters.
    #[error("expected a language like de or French, or the letters for king, queen, rook, bishop and knight")]
    Unknown,
    /// The letter of this piece could not be told from the rest of a move.
    #[error("the letter for the {0} must be a capital, alone or followed by one letter that is not a to h or x")]
    Malformed(PieceKind),
    /// This piece has the letter of an earlier one.
    #[error("the letter for the {0} is already used for another piece")]
    Repeated(PieceKind),
}

impl PieceLetters {
    /// `K Q R B N`
    pub const ENGLISH: Self = Self([('K', None), ('Q', None), ('R', None), ('B', None), ('N', None)]);
    /// `♔ ♕ ♖ ♗ ♘`, for both sides, as books print them.
    pub const FIGURINES: Self = Self([('♔', None), ('♕', None), ('♖', None), ('♗', None), ('♘', None)]);

    /// Your own letters for king, queen, rook, bishop and knight.
    ///
    /// # Errors
    ///
    /// If two are the same, or one could be taken for another part of a move.
    #[inline]
    pub fn new(letters: [&str; 5]) -> Result<Self, LettersError> {
        let is_free =
            |c: char| !c.is_ascii() && !is_blank(c) || c.is_ascii_alphabetic() && !matches!(c, 'a'..='h' | 'x');
        let mut own = Self::ENGLISH;
        for (index, kind) in KINDS.into_iter().enumerate() {
            let mut chars = letters[index].chars();
            let first = chars.next().filter(|c| !c.is_lowercase()).ok_or(LettersError::Malformed(kind))?;
            own.0[index] = (first, chars.next());
            if chars.next().is_some() || !letters[index].chars().all(is_free) {
                return Err(LettersError::Malformed(kind));
            } else if letters[..index].contains(&letters[index]) {
                return Err(LettersError::Repeated(kind));
            }
        }
        Ok(own)
    }

    /// The code and the English name of each language that `FromStr` knows.
    pub fn languages() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        LANGUAGES.into_iter().map(|[code, name, _]| (code, name))
    }

    /// The letter of a piece. A pawn has none.
    #[inline]
    pub(crate) fn of(self, kind: PieceKind) -> ArrayString<8> {
        let mut text = ArrayString::new();
        if let Some((first, second)) = KINDS.iter().position(|&other| other == kind).map(|index| self.0[index]) {
            [first].into_iter().chain(second).for_each(|c| text.push(c));
        }
        text
    }

    /// The piece whose letter the text starts with, and the rest.
    #[inline]
    pub(crate) fn split(self, text: &str) -> Option<(PieceKind, &str)> {
        let fitting = KINDS.into_iter().filter_map(|kind| Some((kind, text.strip_prefix(&*self.of(kind))?)));
        fitting.min_by_key(|(_, rest)| rest.len())
    }

    /// Reads a move that is written with these letters.
    pub(crate) fn read<P: Notated<M>, M: Copy + Eq>(self, position: &P, text: &str) -> Result<M, SanError> {
        if self == Self::ENGLISH {
            return position.parse_san(text);
        }
        match position.parse_san(&self.to_english(text.trim_matches(is_blank)).ok_or(SanError::Letters)?) {
            Err(SanError::Syntax) => Err(SanError::Letters),
            result => result,
        }
    }

    /// The same move with English letters. `None` if it has a letter that is not one of these.
    #[inline]
    fn to_english(self, mut text: &str) -> Option<ArrayString<48>> {
        let (mut english, is_uci) = (ArrayString::new(), UciMove::read_squares(text.as_bytes()).is_some());
        let has_pieces = !["O-", "OO", "o-", "oo", "Z0"].iter().any(|start| text.starts_with(start));
        while let Some(c) = text.chars().next() {
            let is_promotion = english.trim_end_matches(['=', '/', '(']).ends_with(['1', '8']) && "qrbnk".contains(c);
            let is_last_letter = !text[c.len_utf8()..].starts_with(|next: char| next.is_ascii_digit());
            let (c, rest) = match self.split(text).filter(|_| has_pieces) {
                Some((kind, rest)) => (kind.to_char(), rest),
                None if has_pieces && c.is_uppercase() || is_promotion && is_last_letter && !is_uci => return None,
                None => (c, &text[c.len_utf8()..]),
            };
            english.try_push(c).ok()?;
            text = rest;
        }
        Some(english)
    }
}

/// # Other languages
impl Position {
    /// [`parse_san`](Self::parse_san) with other piece letters. Figurines and UCI are read too, but English is not.
    ///
    /// ```
    /// # use rayboard::Position;
    /// assert_eq!(Position::default().parse_san_with("Cf3", "fr".parse()?)?.to_string(), "g1f3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is malformed or ambiguous, or with the reason why the move is illegal.
    #[inline]
    pub fn parse_san_with(&self, text: &str, letters: PieceLetters) -> Result<Move, SanError> {
        letters.read(self, text)
    }
}

impl Default for PieceLetters {
    fn default() -> Self {
        Self::ENGLISH
    }
}

/// Letters of your own may have spaces or commas between them, or nothing if each is one character.
impl FromStr for PieceLetters {
    type Err = LettersError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, LettersError> {
        let text = text.trim_matches(is_blank);
        if text.eq_ignore_ascii_case("figurines") {
            return Ok(Self::FIGURINES);
        }
        let language = LANGUAGES.iter().find(|names| names[..2].iter().any(|name| name.eq_ignore_ascii_case(text)));
        let text = language.map_or(text, |[.., letters]| letters);
        let is_apart = text.contains([' ', ',']) || text.contains(char::is_lowercase);
        let parts = text.split_inclusive(|c| !is_apart || c == ' ' || c == ',');
        let mut parts = parts.map(|part| part.trim_end_matches([' ', ','])).filter(|part| !part.is_empty());
        match core::array::from_fn(|_| parts.next()) {
            [Some(king), Some(queen), Some(rook), Some(bishop), Some(knight), None] => {
                Self::new([king, queen, rook, bishop, knight])
            }
            _ => Err(LettersError::Unknown),
        }
    }
}

impl fmt::Display for PieceLetters {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [king, queen, rook, bishop, knight] = KINDS.map(|kind| self.of(kind));
        write!(f, "{king} {queen} {rook} {bishop} {knight}")
    }
}
