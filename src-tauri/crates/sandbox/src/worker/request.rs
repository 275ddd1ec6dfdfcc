//! A job on its way to the worker: a line with its name and lengths, then its JSON and its bytes.

use std::{
    borrow::Cow,
    io::{self, BufRead, Write},
};

use base::{Error, Result};
use sha2::{Digest, Sha256};

use super::Job;

pub(super) struct Request<'a> {
    pub(super) name: String,
    pub(super) job: Vec<u8>,
    pub(super) bytes: Cow<'a, [u8]>,
}

impl<'a> Request<'a> {
    pub(super) fn new<J: Job>(job: &J, bytes: &'a [u8]) -> Result<Self> {
        let job = serde_json::to_vec(job).map_err(Error::internal)?;
        Ok(Self { name: J::NAME.to_owned(), job, bytes: bytes.into() })
    }

    /// The digest changes with Factotum's version, so that a new version tries a failed job again.
    pub(super) fn digest(&self) -> String {
        let digest = Sha256::new()
            .chain_update(env!("CARGO_PKG_VERSION"))
            .chain_update(&self.name)
            .chain_update(&self.job)
            .chain_update(&self.bytes)
            .finalize();
        digest.iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub(super) fn write(&self, output: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *output, &(&self.name, self.job.len(), self.bytes.len()))?;
        output.write_all(b"\n")?;
        output.write_all(&self.job)?;
        output.write_all(&self.bytes)?;
        output.flush()
    }

    pub(super) fn read(input: &mut impl BufRead) -> io::Result<Self> {
        let mut head = String::new();
        input.read_line(&mut head)?;
        let (name, job_length, length): (String, usize, usize) = serde_json::from_str(&head)?;
        let (mut job, mut bytes) = (vec![0; job_length], vec![0; length]);
        input.read_exact(&mut job)?;
        input.read_exact(&mut bytes)?;
        Ok(Self { name, job, bytes: bytes.into() })
    }
}
