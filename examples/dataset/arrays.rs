//! The six `.npy` files, written as their rows come.
//!
//! A file's header holds its number of rows, so it is written last, over a blank. Until then the file has a temporary
//! name too, so an interrupted run leaves nothing that NumPy would load.

use std::io::{Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use npyz::{DType, WriteOptions, WriterBuilder};

use crate::common::output::{self, Kind, Output};
use crate::rows::{ARRAYS, Rows};

const NPY: Kind = Kind { name: "a NumPy array", is_start: |start| start.starts_with(b"\x93NUMPY") };
/// Headers are padded to a multiple of 64 bytes, which gives this for any number of rows.
const HEADER_BYTES: usize = 128;

pub struct Arrays {
    outputs: Vec<Output>,
    pub rows: u64,
}

impl Arrays {
    pub fn create(folder: &Path, input: &Path) -> Result<Self> {
        ensure!(folder.as_os_str() != "-", "six files cannot go to standard output: --out takes a folder");
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let create = |(name, ..): (&str, _, _)| {
            output::check_not_input(&folder.join(name), input)?;
            let mut output = Output::create(&folder.join(name), NPY)?;
            output.file.write_all(&[0; HEADER_BYTES]).context(output.failure())?;
            Ok(output)
        };
        Ok(Self { outputs: ARRAYS.into_iter().map(create).collect::<Result<_>>()?, rows: 0 })
    }

    pub fn append(&mut self, rows: &Rows) -> Result<()> {
        self.rows += rows.len;
        let mut pairs = self.outputs.iter_mut().zip(&rows.bytes);
        pairs.try_for_each(|(output, bytes)| output.file.write_all(bytes).with_context(|| output.failure()))
    }

    pub fn finish(mut self) -> Result<()> {
        for (output, (_, number_type, width)) in self.outputs.iter_mut().zip(ARRAYS) {
            let shape: Vec<_> = [self.rows].into_iter().chain(width.map(|width| width as u64)).collect();
            let options = WriteOptions::new_header_only().dtype(DType::Plain(number_type.parse()?)).shape(&shape);
            let header = options.writer(Vec::new()).write_header_only()?;
            ensure!(header.len() == HEADER_BYTES, "the header of an array does not fit");
            output.file.rewind().and_then(|()| output.file.write_all(&header)).context(output.failure())?;
        }
        // All old files go first, so that there is never a whole set that mixes two runs.
        self.outputs.iter().try_for_each(Output::remove_old)?;
        self.outputs.into_iter().try_for_each(Output::finish)
    }
}
