//! The tables from which rows of moves are written. Their limits keep every sum a valid move.

/// What the moves of a row have in common, eight times over. It is never zero, and leaves room for any offset.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Base(pub(in crate::backend) [u16; 8]);

impl Base {
    pub(crate) const fn new(bits: u16) -> Self {
        assert!(bits != 0 && bits < 1 << 15);
        Self([bits; 8])
    }
}

/// For each byte, a row of up to eight offsets: what each of its moves adds to a [`Base`].
#[repr(C, align(16))]
pub(crate) struct Rows {
    pub(in crate::backend) offsets: [[u16; 8]; 256],
    pub(super) lengths: [u8; 256],
    /// Whether each row has as many offsets as its byte has bits.
    pub(super) counts_bits: bool,
}

impl Rows {
    pub(crate) const EMPTY: Self = Self { offsets: [[0; 8]; 256], lengths: [0; 256], counts_bits: false };

    pub(crate) const fn push(&mut self, byte: usize, offset: u16) {
        assert!(offset < 1 << 15);
        self.offsets[byte][self.lengths[byte] as usize] = offset;
        self.lengths[byte] += 1;
    }

    pub(crate) const fn finish(mut self) -> Self {
        let mut byte = 0;
        while byte < 256 && self.lengths[byte] as u32 == byte.count_ones() {
            byte += 1;
        }
        self.counts_bits = byte == 256;
        self
    }
}
