//! Quantises a checkpoint of safetensors into a GGUF file, a few rows at a time.

mod metadata;
mod tensors;

use std::{ffi::CString, fs::File, io::Write, path::Path, thread};

use base::{Error, Result};

use self::{metadata::Config, tensors::Tensor};
use super::{line::Line, native::Gguf};
use crate::{failure, protocol::Progress};

/// GGUF's default, for the start of each tensor's data.
const ALIGNMENT: usize = 32;
/// Each takes some 10 MB.
const MOST_THREADS: usize = 32;

pub(super) fn convert(checkpoint: &Path, out: &Path, line: &Line) -> Result<()> {
    let config = Config::read(checkpoint)?;
    let mut gguf = Gguf::empty().ok_or_else(failure::out_of_memory)?;
    for (key, setting) in metadata::settings(checkpoint, &config)? {
        gguf.set(&CString::new(key).map_err(Error::internal)?, &setting);
    }
    let tensors = tensors::list(checkpoint, &config)?;
    for tensor in &tensors {
        let name = CString::new(&*tensor.name).map_err(Error::internal)?;
        gguf.add_tensor(&name, tensor.kind, [tensor.rows, tensor.columns]);
    }

    let failed = |cause| Error::file(out, &cause);
    let mut file = File::options().write(true).truncate(true).open(out).map_err(failed)?;
    file.write_all(&gguf.to_bytes()).map_err(failed)?;
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let (mut done, total) = (0, tensors.iter().map(Tensor::source_bytes).sum());
    for tensor in &tensors {
        let mut length = 0;
        for parts in tensor.parts(threads).chunks(threads) {
            line.check()?;
            let quantised: Vec<_> = thread::scope(|scope| {
                let work = parts.iter().map(|rows| scope.spawn(|| tensor.quantise(rows.clone())));
                work.collect::<Vec<_>>().into_iter().map(|thread| thread.join()).collect()
            });
            for bytes in quantised {
                let bytes = bytes.map_err(|_| Error::internal("quantising broke down"))??;
                file.write_all(&bytes).map_err(failed)?;
                length += bytes.len();
            }
        }
        file.write_all(&vec![0; length.next_multiple_of(ALIGNMENT) - length]).map_err(failed)?;
        done += tensor.source_bytes();
        line.report(Progress::Converted { done, total });
    }
    file.sync_all().map_err(failed)
}
