//! EPD: a position and its operations on one line, as test suites are written.
//!
//! ```
//! use rayboard::epd::Record;
//!
//! let record: Record = r#"4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+ O-O-O; id "mate; or not";"#.parse()?;
//! assert_eq!(record.moves("bm").len(), 2);
//! assert_eq!(record.text("id"), Some("mate; or not"));
//! # Ok::<(), rayboard::epd::Error>(())
//! ```

pub(crate) mod error;
pub(crate) mod raw_record;
pub(crate) mod reader;
mod record;
pub(crate) mod syntax;

pub use error::{Error, ErrorKind, Warning};
pub use raw_record::RawRecord;
pub use reader::{read, read_chess960};
pub use record::{Operands, Record};
