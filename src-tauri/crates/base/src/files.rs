use std::{
    fs::{File, OpenOptions},
    io::{self, Read, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

use crate::{
    Code,
    error::{Error, Result},
    text,
};

/// A file's bytes. One of more than `limit` is refused, a device or a pipe that never ends too.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let failed = |cause| Error::file(path, &cause);
    let file = File::open(path).map_err(failed)?;
    let mut bytes = Vec::new();
    if file.metadata().map_err(failed)?.len() <= limit
        && file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)? as u64 <= limit
    {
        return Ok(bytes);
    }
    let (path, limit) = (path.display(), limit.div_ceil(1 << 20));
    Err(Error::new(
        Code::TooLarge,
        text!("{path} is larger than {limit} MiB.", "{path} 超过了 {limit} MiB。"),
        text!("Split it into smaller files.", "请将其拆分为更小的文件。"),
    ))
}

/// A file that these options make can be read by its owner only.
pub fn private_file() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut, reason = "a profile's folders are private already"))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Writes a file whole or not at all, so a failure leaves the old one as it was. A link stays a
/// link and permissions stay as they were; a new file can be read by its owner only.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    replace(&real, contents.as_ref()).map_err(|cause| Error::file(path, &cause))
}

fn replace(real: &Path, contents: &[u8]) -> io::Result<()> {
    if real.exists() {
        // This refuses a read-only file, which a rename would replace without a word.
        let mut old = File::options().write(true).open(real)?;
        if !old.metadata()?.is_file() {
            return old.write_all(contents);
        }
    }
    #[cfg_attr(not(unix), expect(unused_mut, reason = "a profile's folders are private already"))]
    let mut options = AtomicWriteFile::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.open(real)?;
    file.write_all(contents)?;
    file.commit()
}
