//! A lock in the data folder, which other threads and processes see too.

use std::fs::{File, TryLockError};

use base::{Error, Home, Result};

/// The system drops it if the process dies.
#[derive(Debug)]
pub(crate) struct Lock(pub(crate) File);

impl Lock {
    pub(crate) fn take(home: &Home, name: &str) -> Result<Self> {
        home.lock(name).map(Self)
    }

    /// Gives nothing if it would have to wait.
    pub(crate) fn try_take(home: &Home, name: &str) -> Result<Option<Self>> {
        let file = home.lock_file(name)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(Error::file(home.path(), &cause)),
        }
    }
}

impl Drop for Lock {
    /// A child that was just forked shares the file, so closing it would not release the lock.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}
