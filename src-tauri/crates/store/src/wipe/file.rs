//! The database's file, through SQLite's own handle. Closing a handle of ours would drop every lock
//! that this process has on the file.

#![allow(unsafe_code, reason = "rusqlite does not wrap SQLite's file methods")]

use std::{marker::PhantomData, ptr};

use rusqlite::{Connection, ffi};

use crate::sql::{Db, Fault};

pub(super) struct RawFile<'db> {
    file: *mut ffi::sqlite3_file,
    methods: ffi::sqlite3_io_methods,
    connection: PhantomData<&'db Connection>,
}

impl<'db> RawFile<'db> {
    pub(super) fn of(db: &'db Connection) -> Db<Self> {
        let mut file: *mut ffi::sqlite3_file = ptr::null_mut();
        // SAFETY: this control writes one pointer, which is valid while the connection is open.
        let methods = unsafe {
            let (control, answer) = (ffi::SQLITE_FCNTL_FILE_POINTER, (&raw mut file).cast());
            check(ffi::sqlite3_file_control(db.handle(), c"main".as_ptr(), control, answer))?;
            file.as_ref().and_then(|file| file.pMethods.as_ref()).copied()
        };
        Ok(Self { file, methods: given(methods)?, connection: PhantomData })
    }

    /// Past the end of the file there are zeros.
    pub(super) fn read(&self, page: &mut [u8], offset: i64) -> Db<()> {
        let read = given(self.methods.xRead)?;
        // SAFETY: the file is open, and the buffer has the length that is given.
        match unsafe { read(self.file, page.as_mut_ptr().cast(), page.len() as i32, offset) } {
            ffi::SQLITE_IOERR_SHORT_READ => Ok(()),
            code => check(code),
        }
    }

    pub(super) fn write(&self, page: &[u8], offset: i64) -> Db<()> {
        let write = given(self.methods.xWrite)?;
        // SAFETY: as for reading.
        check(unsafe { write(self.file, page.as_ptr().cast(), page.len() as i32, offset) })
    }

    pub(super) fn sync(&self) -> Db<()> {
        let sync = given(self.methods.xSync)?;
        // SAFETY: the file is open.
        check(unsafe { sync(self.file, ffi::SQLITE_SYNC_NORMAL) })
    }
}

fn given<T>(method: Option<T>) -> Db<T> {
    method.ok_or_else(|| Fault::of_code(ffi::SQLITE_IOERR, None))
}

fn check(code: i32) -> Db<()> {
    if code == ffi::SQLITE_OK { Ok(()) } else { Err(Fault::of_code(code, None)) }
}
