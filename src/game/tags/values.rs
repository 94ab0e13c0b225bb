//! The values of the common tags, as types.

use core::fmt;
use core::str::FromStr;
use core::time::Duration;

use arrayvec::ArrayVec;

use crate::game::annotation::comment::{fraction, read_seconds};
use crate::text::typography::is_dash;
use crate::types::Color;

/// An error from reading a [`Date`], a [`TimeControl`] or a [`GameResult`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TagValueError {
    /// The text is not a date.
    #[error("a date is written like 1992.08.31, with ?? for a part that is unknown")]
    Date,
    /// The text is not a time control.
    #[error("a time control is written like 300+3, 40/7200:1800 or -, with at most four periods")]
    TimeControl,
    /// The text is not a result.
    #[error("a result is 1-0, 0-1, 1/2-1/2 or *, or for a forfeit +/-, -/+ or 0-0")]
    Result,
}

/// A date whose parts may be unknown. `FromStr` takes `.`, `-` or `/` between them, and `Display` writes `1992.??.??`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    /// The year.
    pub year: Option<u16>,
    /// From 1 to 12.
    pub month: Option<u8>,
    /// From 1 to 31.
    pub day: Option<u8>,
}

impl FromStr for Date {
    type Err = TagValueError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, TagValueError> {
        let mut parts = text.trim().split(['.', '-', '/']);
        let mut part = |digits: core::ops::RangeInclusive<usize>, most: u16| match parts.next() {
            None => Ok(None),
            Some(text) if text.contains('?') && text.bytes().all(|byte| matches!(byte, b'?' | b'0'..=b'9')) => Ok(None),
            Some(text) => match text.parse() {
                Ok(number) if digits.contains(&text.len()) && number <= most => Ok((number > 0).then_some(number)),
                _ => Err(TagValueError::Date),
            },
        };
        let (year, month) = (part(4..=4, 9999)?, part(1..=2, 12)?);
        let is_leap = year.is_none_or(|year| year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
        let days = match month {
            Some(2) => 28 + u16::from(is_leap),
            Some(4 | 6 | 9 | 11) => 30,
            _ => 31,
        };
        let date = Self { year, month: month.map(|month| month as u8), day: part(1..=2, days)?.map(|day| day as u8) };
        if parts.next().is_none() { Ok(date) } else { Err(TagValueError::Date) }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [(self.year, 4, "."), (self.month.map(u16::from), 2, "."), (self.day.map(u16::from), 2, "")];
        parts.into_iter().try_for_each(|(part, width, end)| match part {
            Some(number) => write!(f, "{number:0width$}{end}"),
            None => write!(f, "{:?<width$}{end}", ""),
        })
    }
}

/// The periods of a game's clock, as in the `TimeControl` tag. `-` has none, and means no clock.
///
/// ```
/// use rayboard::game::TimeControl;
///
/// let control: TimeControl = "40/5400+30:1800+30".parse()?;
/// assert_eq!(control.periods()[0].moves, Some(40));
/// assert_eq!("180+2".parse::<TimeControl>()?.estimate().unwrap().as_secs(), 260);
/// # Ok::<(), rayboard::game::TagValueError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TimeControl(ArrayVec<Period, 4>);

/// One period of a [`TimeControl`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// How many moves it lasts, or `None` for the rest of the game.
    pub moves: Option<u32>,
    /// The time for those moves.
    pub time: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// Whether the time that one side uses goes to the other, written `*180`.
    pub is_hourglass: bool,
}

impl TimeControl {
    /// The periods, in their order.
    #[must_use]
    pub fn periods(&self) -> &[Period] {
        &self.0
    }

    /// One side's time for 40 moves at the first period's rate, by which sites tell bullet from blitz and rapid. `None`
    /// without a clock.
    #[must_use]
    pub fn estimate(&self) -> Option<Duration> {
        let Period { moves, time, increment, .. } = *self.0.first()?;
        let periods = 40_u32.div_ceil(moves.unwrap_or(40));
        Some(time.saturating_mul(periods).saturating_add(increment.saturating_mul(40)))
    }
}

impl Period {
    #[inline]
    fn read(text: &str) -> Option<Self> {
        let (moves, text) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
            None => (None, text),
        };
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (is_hourglass, time) = time.strip_prefix('*').map_or((false, time), |time| (true, time));
        Some(Self { moves, time: read_seconds(time)?, increment: read_seconds(increment)?, is_hourglass })
    }
}

impl FromStr for TimeControl {
    type Err = TagValueError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, TagValueError> {
        let mut periods = ArrayVec::new();
        for period in text.trim().split(':').filter(|_| text.trim() != "-") {
            let period = Period::read(period).ok_or(TagValueError::TimeControl)?;
            periods.try_push(period).map_err(|_| TagValueError::TimeControl)?;
        }
        Ok(Self(periods))
    }
}

impl fmt::Display for TimeControl {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &Period { moves, time, increment, is_hourglass }) in self.0.iter().enumerate() {
            f.write_str(if index > 0 { ":" } else { "" })?;
            moves.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
            write!(f, "{}{}{}", if is_hourglass { "*" } else { "" }, time.as_secs(), fraction(time))?;
            if !increment.is_zero() {
                write!(f, "+{}{}", increment.as_secs(), fraction(increment))?;
            }
        }
        f.write_str(if self.0.is_empty() { "-" } else { "" })
    }
}

/// A game's result, as its `Result` tag or the end of its moves gives it. `Display` writes the spelling shown here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `0-1`
    BlackWins,
    /// `1/2-1/2`
    Draw,
    /// `*`: the game goes on, or its result is unknown.
    #[default]
    Unfinished,
    /// `+/-`
    WhiteWinsByForfeit,
    /// `-/+`
    BlackWinsByForfeit,
    /// `0-0`
    DoubleForfeit,
    /// `1/2-0`: Black forfeits, and White has only half a point.
    HalfPointToWhite,
    /// `0-1/2`: White forfeits, and Black has only half a point.
    HalfPointToBlack,
}

/// Of several spellings, the first is the one to write.
#[rustfmt::skip]
const RESULTS: [(&str, GameResult); 20] = [
    ("1-0", GameResult::WhiteWins), ("0-1", GameResult::BlackWins), ("*", GameResult::Unfinished),
    ("1/2-1/2", GameResult::Draw), ("½-½", GameResult::Draw), ("1/2", GameResult::Draw), ("0.5-0.5", GameResult::Draw),
    ("+/-", GameResult::WhiteWinsByForfeit), ("+--", GameResult::WhiteWinsByForfeit),
    ("-/+", GameResult::BlackWinsByForfeit), ("--+", GameResult::BlackWinsByForfeit),
    ("0-0", GameResult::DoubleForfeit), ("-/-", GameResult::DoubleForfeit), ("---", GameResult::DoubleForfeit),
    ("1/2-0", GameResult::HalfPointToWhite), ("½-0", GameResult::HalfPointToWhite), ("0.5-0", GameResult::HalfPointToWhite),
    ("0-1/2", GameResult::HalfPointToBlack), ("0-½", GameResult::HalfPointToBlack), ("0-0.5", GameResult::HalfPointToBlack),
];

impl GameResult {
    /// Who won, over the board or by forfeit.
    #[must_use]
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::WhiteWins | Self::WhiteWinsByForfeit => Some(Color::White),
            Self::BlackWins | Self::BlackWinsByForfeit => Some(Color::Black),
            _ => None,
        }
    }

    /// Whether a side, or both, forfeited.
    #[must_use]
    pub const fn is_forfeit(self) -> bool {
        !matches!(self, Self::WhiteWins | Self::BlackWins | Self::Draw | Self::Unfinished)
    }

    /// The nearest of the four results that standard PGN has: `1-0`, `0-1`, `1/2-1/2` or `*`.
    #[must_use]
    pub const fn score(self) -> &'static str {
        match (self.winner(), self) {
            (Some(winner), _) => winner.pick("1-0", "0-1"),
            (None, Self::Draw) => "1/2-1/2",
            (None, _) => "*",
        }
    }
}

/// Takes any dash or a colon for `-`, with or without spaces around it, and `½` or `0.5` for `1/2`. A lone `1/2` is a draw.
impl FromStr for GameResult {
    type Err = TagValueError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, TagValueError> {
        let mut parts = text.split(|c| is_dash(c) || c == ':').map(str::trim);
        let first = parts.next().unwrap_or_default();
        let plain = first.chars().chain(parts.flat_map(|part| ['-'].into_iter().chain(part.chars())));
        let exact = RESULTS[..4].iter().find(|&&(spelling, _)| spelling == text);
        let found = exact.or_else(|| RESULTS.iter().find(|(spelling, _)| spelling.chars().eq(plain.clone())));
        found.map(|&(_, result)| result).ok_or(TagValueError::Result)
    }
}

impl fmt::Display for GameResult {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(RESULTS.iter().find(|(_, result)| result == self).map_or("*", |(spelling, _)| spelling))
    }
}

/// Adds the typed tags to a type that has `tag`.
macro_rules! typed_tags {
    () => {
        /// A player's rating, from `WhiteElo` or `BlackElo`. `None` if it is absent, unknown or 0.
        #[must_use]
        pub fn rating(&self, color: $crate::Color) -> Option<u16> {
            self.tag(color.pick("WhiteElo", "BlackElo"))?.trim().parse().ok().filter(|&rating| rating > 0)
        }

        /// The `Date` tag, or where that says nothing, `UTCDate`. `None` if no part of the date is known.
        #[must_use]
        pub fn date(&self) -> Option<$crate::game::Date> {
            let known = |name| self.tag(name)?.parse().ok().filter(|&date| date != $crate::game::Date::default());
            known("Date").or_else(|| known("UTCDate"))
        }

        /// The `TimeControl` tag. `None` if it is absent, unknown or malformed.
        #[must_use]
        pub fn time_control(&self) -> Option<$crate::game::TimeControl> {
            self.tag("TimeControl")?.parse().ok()
        }
    };
}

pub(crate) use typed_tags;
