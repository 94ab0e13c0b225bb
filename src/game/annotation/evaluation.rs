//! An engine's evaluation, as `[%eval]` holds it.

use core::fmt;

/// What an engine thinks of a position, from White's side. `Display` writes the value of `[%eval]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Evaluation {
    /// The advantage, or the distance to mate.
    pub score: Score,
    /// The depth of the search, if it is known.
    pub depth: Option<u32>,
}

/// An advantage for White. `Display` writes pawns, like `-0.31`, or a mate, like `#3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Score {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// Moves until White mates, or if negative, until Black does.
    Mate(i32),
}

impl Evaluation {
    #[inline]
    pub(crate) fn read(text: &str) -> Option<Self> {
        let (score, depth) = match text.split_once([',', '/']) {
            Some((score, depth)) => (score.trim_ascii_end(), Some(depth.trim_ascii_start().parse().ok()?)),
            None => (text, None),
        };
        let score = match score.split_once(['#', 'M']) {
            Some(("" | "+", moves)) => Score::Mate(moves.parse().ok()?),
            Some(("-", moves)) => {
                Score::Mate(moves.parse::<i32>().ok().filter(|&moves| moves >= 0).map(|moves| -moves)?)
            }
            Some(_) => return None,
            // ChessBase writes whole centipawns with a depth. Others write pawns with a decimal point.
            None if text.contains(',') && !score.contains('.') => Score::Centipawns(score.parse().ok()?),
            None => Score::Centipawns(read_pawns(score)?),
        };
        Some(Self { score, depth })
    }
}

/// A decimal number of pawns, rounded to hundredths.
#[inline]
fn read_pawns(text: &str) -> Option<i32> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if digits.trim_matches('.').is_empty() || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let mut digits = whole.bytes().chain(fraction.bytes().chain([b'0'; 3]).take(3));
    let thousandths = digits.try_fold(0_i64, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into()))?;
    let hundredths = thousandths.checked_add(5)? / 10;
    i32::try_from(if text.starts_with('-') { -hundredths } else { hundredths }).ok()
}

/// An evaluation with no depth.
impl From<Score> for Evaluation {
    fn from(score: Score) -> Self {
        Self { score, depth: None }
    }
}

impl fmt::Display for Score {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Mate(moves) => write!(f, "#{moves}"),
            Self::Centipawns(score) => {
                let (sign, size) = (if score < 0 { "-" } else { "" }, score.unsigned_abs());
                write!(f, "{sign}{}.{:02}", size / 100, size % 100)
            }
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.score)?;
        self.depth.map_or(Ok(()), |depth| write!(f, ",{depth}"))
    }
}
