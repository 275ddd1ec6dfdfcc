use std::{
    env, fs,
    path::{Path, PathBuf},
};

use directories::BaseDirs;

use crate::{
    error::{Error, Result},
    files::private_file,
    text,
};

/// The folder that holds all of one user's data.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `FACTOTUM_HOME`, or a folder under the system's data folder.
    pub fn from_environment() -> Result<Self> {
        let chosen = env::var_os("FACTOTUM_HOME").filter(|path| !path.is_empty());
        let usual = || BaseDirs::new().map(|folders| folders.data_dir().join("factotum"));
        Self::at(chosen.map(PathBuf::from).or_else(usual).ok_or_else(|| {
            Error::new(
                "no_home",
                text!("This account has no home folder.", "此账户没有主文件夹。"),
                text!(
                    "Set FACTOTUM_HOME to the folder where Factotum should keep its data.",
                    "请将 FACTOTUM_HOME 设为用来保存 Factotum 数据的文件夹。"
                ),
            )
        })?)
    }

    pub fn at(path: impl Into<PathBuf>) -> Result<Self> {
        let path = path.into();
        create_private(&path)?;
        std::path::absolute(&path).map(Self).map_err(|cause| Error::file(&path, &cause))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Waits for its turn at a lock, which keeps out threads and processes until the file is dropped.
    pub fn lock(&self, name: &str) -> Result<fs::File> {
        let file = self.lock_file(name)?;
        file.lock().map_err(|cause| Error::file(&self.0, &cause))?;
        Ok(file)
    }

    /// The file of a lock, not locked yet.
    pub fn lock_file(&self, name: &str) -> Result<fs::File> {
        let path = self.folder("locks")?.join(name);
        let file = private_file().create(true).read(true).write(true).truncate(false).open(&path);
        file.map_err(|cause| Error::file(&path, &cause))
    }

    /// A folder inside this one, created on first use.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.0.join(name);
        create_private(&path)?;
        Ok(path)
    }
}

/// Where downloaded models go: `FACTOTUM_MODELS`, or a folder under the system's cache folder.
pub fn models_folder() -> Option<PathBuf> {
    let chosen = env::var_os("FACTOTUM_MODELS").filter(|path| !path.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(BaseDirs::new()?.cache_dir().join("factotum/models")))
}

fn create_private(path: &Path) -> Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(|cause| Error::file(path, &cause))?;
    keep_private(path);
    Ok(())
}

/// Takes every right from all but the owner, where the file system has such rights. A folder that
/// is meant for everyone, such as `/tmp`, is left alone.
#[cfg_attr(not(unix), expect(unused_variables, reason = "a profile's folders are private already"))]
pub fn keep_private(path: &Path) {
    #[cfg(unix)]
    if let Ok(about) = path.metadata() {
        use std::os::unix::fs::PermissionsExt;
        const STICKY: u32 = 0o1000;
        let mode = about.permissions().mode();
        if mode & 0o077 != 0 && mode & STICKY == 0 {
            fs::set_permissions(path, fs::Permissions::from_mode(mode & !0o077)).ok();
        }
    }
}
