//! Turning input into UTF-8, while keeping track of the input's own offsets.

use std::collections::VecDeque;

use crate::pgn::read::options::Options;
use crate::text::encoding::Utf16;

pub(super) struct Transcoder {
    decoder: Decoder,
    /// For each byte of the text that is not yet released, how many bytes of input it stands for.
    widths: VecDeque<u8>,
    /// The bytes of input that have given no text yet.
    pending: u8,
}

enum Decoder {
    Utf16(Utf16),
    #[cfg(feature = "encoding")]
    Named(encoding_rs::Decoder),
}

impl Decoder {
    /// The bytes of input that an ASCII character takes.
    #[inline]
    fn ascii_width(&self) -> u8 {
        match self {
            #[cfg(feature = "encoding")]
            Self::Named(decoder) if decoder.encoding().is_ascii_compatible() => 1,
            _ => 2,
        }
    }
}

impl Transcoder {
    /// `None` for an input that is read as it is. `start` is its first four bytes.
    #[inline]
    pub(super) fn choose(start: &[u8], options: &Options) -> Option<Self> {
        let decoder = Utf16::detect(start).map(Decoder::Utf16).or_else(|| Self::named(start, options))?;
        Some(Self { decoder, widths: VecDeque::new(), pending: 0 })
    }

    #[cfg(feature = "encoding")]
    fn named(start: &[u8], options: &Options) -> Option<Decoder> {
        let encoding = options.encoding.filter(|_| !start.starts_with("\u{FEFF}".as_bytes()))?;
        Some(Decoder::Named(encoding.new_decoder_without_bom_handling()))
    }

    #[cfg(not(feature = "encoding"))]
    fn named(_: &[u8], _: &Options) -> Option<Decoder> {
        None
    }

    /// Adds the text of a chunk.
    #[inline]
    pub(super) fn transcode(&mut self, chunk: &[u8], is_last: bool, text: &mut Vec<u8>) {
        // A byte at a time, which is the only way to learn what each piece of text came from.
        for byte in chunk.chunks(1).chain(is_last.then_some(&[][..])) {
            let before = text.len();
            match &mut self.decoder {
                Decoder::Utf16(utf16) => utf16.transcode(byte, text),
                #[cfg(feature = "encoding")]
                Decoder::Named(decoder) => {
                    let mut utf8 = [0; 32];
                    let (_, _, len, _) = decoder.decode_to_utf8(byte, &mut utf8, byte.is_empty());
                    text.extend_from_slice(&utf8[..len]);
                }
            }
            self.pending += byte.len() as u8;
            let first = self.widths.len();
            self.widths.extend((before..text.len()).map(|_| std::mem::take(&mut self.pending)));
            // A broken character comes out only with the next one. If that is ASCII, a game may end between the two.
            if let [_, .., 0..0x80] = text[before..] {
                let last = self.widths.len() - 1;
                self.widths[last] = self.widths[first].min(self.decoder.ascii_width());
                self.widths[first] -= self.widths[last];
            }
        }
    }

    /// The bytes of input behind the first `len` bytes of text.
    pub(super) fn input_len(&self, len: usize) -> u64 {
        self.widths.iter().take(len).map(|&width| u64::from(width)).sum()
    }

    pub(super) fn release(&mut self, len: usize) {
        self.widths.drain(..len);
    }
}
