//! Reads tensors, or single rows of one, from a safetensors file of bfloat16.

use std::{
    collections::HashMap,
    fs::File,
    io::{BufReader, Error, Read, Result, Seek, SeekFrom},
    path::Path,
    sync::Mutex,
};

use base::Locking;
use serde::Deserialize;

const BYTES_PER_VALUE: usize = 2;

pub(crate) struct TensorFile {
    file: Mutex<File>,
    tensors: HashMap<String, Place>,
    /// Where the header ends, from which offsets count.
    origin: u64,
}

/// The defaults let the header's `__metadata__` entry pass.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Place {
    shape: Vec<usize>,
    data_offsets: [u64; 2],
}

impl TensorFile {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let header = BufReader::new((&file).take(u64::from_le_bytes(length)));
        let tensors = serde_json::from_reader(header)?;
        Ok(Self { origin: file.stream_position()?, file: Mutex::new(file), tensors })
    }

    /// A whole tensor, which must have this shape, as it is stored.
    pub(crate) fn raw(&self, name: &str, shape: &[usize]) -> Result<Vec<u16>> {
        let start = self.start(name, |found| found == shape)?;
        self.read(start, shape.iter().product())
    }

    pub(crate) fn vector(&self, name: &str, length: usize) -> Result<Vec<f32>> {
        self.raw(name, &[length]).map(widen)
    }

    /// A row of a table that is too large to keep in memory.
    pub(crate) fn row(&self, name: &str, row: u32, width: usize) -> Result<Vec<f32>> {
        let start = self.start(name, |shape| shape.last() == Some(&width))?;
        let offset = u64::from(row) * (width * BYTES_PER_VALUE) as u64;
        self.read(start.saturating_add(offset), width).map(widen)
    }

    fn start(&self, name: &str, fits: impl Fn(&[usize]) -> bool) -> Result<u64> {
        let place = self.tensors.get(name).filter(|place| fits(&place.shape));
        let start = place.map(|place| place.data_offsets[0].saturating_add(self.origin));
        start.ok_or_else(|| Error::other(format!("{name} is missing")))
    }

    fn read(&self, start: u64, count: usize) -> Result<Vec<u16>> {
        let mut bytes = vec![0; count * BYTES_PER_VALUE];
        let mut file = self.file.locked();
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect())
    }
}

/// A bfloat16 is the upper half of an f32.
fn widen(values: Vec<u16>) -> Vec<f32> {
    values.into_iter().map(|value| f32::from_bits(u32::from(value) << 16)).collect()
}
