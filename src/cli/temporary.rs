//! Files that take their names only once they are complete.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::exit::Failure;
use super::input::name;

/// A file with a temporary name in `folder`, which is removed unless it is persisted.
pub(super) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    // Created the ordinary way, so that it gets the usual permissions.
    tempfile::Builder::new().prefix(".lightsout-").make_in(folder, |path| File::create_new(path))
}

/// The folder of `--out`.
pub(super) struct Folder<'a>(&'a Path);

impl<'a> Folder<'a> {
    /// Makes the folder if need be, and fails at once if no file can be written in it.
    pub fn create(path: &'a Path) -> Result<Self, Failure> {
        let created = std::fs::create_dir_all(path).and_then(|()| temporary_file(path));
        created.map(|_| Self(path)).map_err(|error| Self(path).unwritable(&error))
    }

    fn unwritable(&self, error: &io::Error) -> Failure {
        let help = "name a folder that you can write to";
        Failure::Message(format!("cannot write in {}: {error}\nhelp: {help}", name(self.0)))
    }

    /// Writes a file whole, or not at all.
    pub fn write<E: Into<Failure>>(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), Failure> {
        let whole = || {
            let mut file = BufWriter::new(temporary_file(self.0)?);
            write(&mut file).map_err(Into::into)?;
            let file = file.into_inner().map_err(io::Error::from)?;
            Ok(file.persist(self.0.join(name)).map(drop).map_err(io::Error::from)?)
        };
        whole().map_err(|failure| match failure {
            Failure::Write(error) => self.unwritable(&error),
            other => other,
        })
    }
}
