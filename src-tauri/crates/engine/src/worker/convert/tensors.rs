//! A checkpoint's tensors: where each is, and what it becomes.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
};

use base::{Error, Result};
use llama_cpp_sys_2 as sys;
use serde::Deserialize;
use serde_json::Value;

use super::metadata::Config;
use crate::{failure, worker::native};

const LONGEST_INDEX: u64 = 100 << 20;
const VALUES_IN_A_PART: usize = 1 << 20;
/// The checkpoint's name for each tensor of a layer, and GGUF's.
const IN_A_LAYER: [(&str, &str); 9] = [
    ("input_layernorm", "attn_norm"),
    ("self_attn.q_proj", "attn_q"),
    ("self_attn.k_proj", "attn_k"),
    ("self_attn.v_proj", "attn_v"),
    ("self_attn.o_proj", "attn_output"),
    ("post_attention_layernorm", "ffn_norm"),
    ("mlp.gate_proj", "ffn_gate"),
    ("mlp.up_proj", "ffn_up"),
    ("mlp.down_proj", "ffn_down"),
];

pub(super) struct Tensor {
    pub(super) name: String,
    pub(super) kind: sys::ggml_type,
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// The rows of an attention head, if the head's rows must be put in another order.
    rotated_head: Option<usize>,
    shard: PathBuf,
    start: u64,
    number: Number,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Number {
    Bf16,
    F32,
}

#[derive(Deserialize)]
struct Entry {
    dtype: Number,
    shape: Vec<u32>,
    data_offsets: [u64; 2],
}

/// In the order in which the model uses them.
pub(super) fn list(checkpoint: &Path, config: &Config) -> Result<Vec<Tensor>> {
    let mut found = BTreeMap::new();
    for file in checkpoint.read_dir().map_err(|cause| Error::file(checkpoint, &cause))?.flatten() {
        let shard = file.path();
        if shard.extension().is_some_and(|extension| extension == "safetensors") {
            found.extend(read_index(&shard).map_err(|it| failure::bad_checkpoint(&shard, it))?);
        }
    }
    // Most small models use the embedding for their output too.
    let has_output = found.contains_key("lm_head.weight");
    let mut tensors = Vec::new();
    let mut take = |source: &str, name: &str, is_sensitive: bool| {
        let source = format!("{source}.weight");
        let missing = || failure::bad_checkpoint(checkpoint, format!("{source} is missing"));
        let mut tensor = found.remove(&source).ok_or_else(missing)?;
        tensor.name = format!("{name}.weight");
        tensor.kind = tensor.choose_kind(is_sensitive);
        if name.ends_with("attn_q") || name.ends_with("attn_k") {
            tensor.rotated_head = Some(config.head_size() as usize);
        }
        tensors.push(tensor);
        Ok::<_, Error>(())
    };
    take("model.embed_tokens", "token_embd", !has_output)?;
    let layers = config.num_hidden_layers;
    for layer in 0..layers {
        // llama.cpp's Q4_K_M: more bits at both ends, and in every third layer between.
        let is_favoured =
            layer < layers / 8 || layer >= 7 * layers / 8 || (layer - layers / 8) % 3 == 2;
        for (source, name) in IN_A_LAYER {
            let is_sensitive = is_favoured && matches!(name, "attn_v" | "ffn_down");
            let source = format!("model.layers.{layer}.{source}");
            take(&source, &format!("blk.{layer}.{name}"), is_sensitive)?;
        }
    }
    take("model.norm", "output_norm", true)?;
    if has_output {
        take("lm_head", "output", true)?;
    }
    match found.keys().next() {
        Some(name) => Err(failure::bad_checkpoint(checkpoint, format!("{name} is not known"))),
        None => Ok(tensors),
    }
}

/// A shard begins with the length of its index, which is JSON. The data follows that.
fn read_index(shard: &Path) -> io::Result<Vec<(String, Tensor)>> {
    let mut file = File::open(shard)?;
    let size = file.metadata()?.len();
    let mut length = [0; 8];
    file.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length).min(LONGEST_INDEX);
    let mut index: BTreeMap<String, Value> =
        serde_json::from_reader(io::BufReader::new(file.take(length)))?;
    index.remove("__metadata__");
    let describe = |(name, entry): (String, Value)| {
        let Entry { dtype, shape, data_offsets: [first, last] } = serde_json::from_value(entry)?;
        let (rows, columns) = match shape[..] {
            [columns @ (1..)] => (1, columns as usize),
            [rows @ (1..), columns @ (1..)] => (rows as usize, columns as usize),
            _ => return Err(io::Error::other(format!("{name} has an unknown shape"))),
        };
        let tensor = Tensor {
            name: name.clone(),
            kind: sys::GGML_TYPE_F32,
            rows,
            columns,
            rotated_head: None,
            shard: shard.into(),
            start: first.saturating_add(8 + length),
            number: dtype,
        };
        let is_whole = last.checked_sub(first) == Some(tensor.source_bytes())
            && last.saturating_add(8 + length) <= size;
        if !is_whole {
            return Err(io::Error::other(format!("{name} is cut off")));
        }
        Ok((name, tensor))
    };
    index.into_iter().map(describe).collect()
}

impl Number {
    fn bytes(self) -> usize {
        match self {
            Self::Bf16 => 2,
            Self::F32 => 4,
        }
    }

    fn read(self, bytes: &[u8]) -> Vec<f32> {
        match self {
            Self::Bf16 => {
                let halves = bytes.as_chunks().0.iter();
                halves.map(|&[low, high]| f32::from_le_bytes([0, 0, low, high])).collect()
            }
            Self::F32 => bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(),
        }
    }
}

impl Tensor {
    pub(super) fn source_bytes(&self) -> u64 {
        (self.rows as u64 * self.columns as u64).saturating_mul(self.number.bytes() as u64)
    }

    /// A row must be whole blocks of its kind.
    fn choose_kind(&self, is_sensitive: bool) -> sys::ggml_type {
        match (self.rows, self.columns % 256, self.columns % 32) {
            (1, _, _) => sys::GGML_TYPE_F32,
            (_, 0, _) if is_sensitive => sys::GGML_TYPE_Q6_K,
            (_, 0, _) => sys::GGML_TYPE_Q4_K,
            (_, _, 0) => sys::GGML_TYPE_Q8_0,
            _ => sys::GGML_TYPE_F16,
        }
    }

    /// Stretches of rows that are small, share out evenly among `threads`, and split no head.
    pub(super) fn parts(&self, threads: usize) -> Vec<Range<usize>> {
        let count = (self.rows * self.columns).div_ceil(VALUES_IN_A_PART).next_multiple_of(threads);
        let step = self.rows.div_ceil(count).next_multiple_of(self.rotated_head.unwrap_or(1));
        (0..self.rows).step_by(step).map(|first| first..self.rows.min(first + step)).collect()
    }

    pub(super) fn quantise(&self, rows: Range<usize>) -> Result<Vec<u8>> {
        let bytes = self.read(rows).map_err(|cause| Error::file(&self.shard, &cause))?;
        let mut values = self.number.read(&bytes);
        if let Some(head) = self.rotated_head {
            values = interleave(&values, head, self.columns);
        }
        Ok(native::quantise(self.kind, &values, self.columns))
    }

    fn read(&self, rows: Range<usize>) -> io::Result<Vec<u8>> {
        let row = self.columns * self.number.bytes();
        let mut file = File::open(&self.shard)?;
        file.seek(SeekFrom::Start(self.start + (rows.start * row) as u64))?;
        let mut bytes = vec![0; rows.len() * row];
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

/// The checkpoint rotates the two halves of a head against each other. GGUF rotates neighbours.
fn interleave(values: &[f32], head: usize, columns: usize) -> Vec<f32> {
    let mut interleaved = Vec::with_capacity(values.len());
    for head in values.chunks(head * columns) {
        let (first, second) = head.split_at(head.len() / 2);
        for (first, second) in first.chunks(columns).zip(second.chunks(columns)) {
            interleaved.extend_from_slice(first);
            interleaved.extend_from_slice(second);
        }
    }
    interleaved
}
