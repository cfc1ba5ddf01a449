//! Files that take their names only once they are complete.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

/// A file with a temporary name in `folder`, which is removed unless it is persisted.
pub(super) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    // Created the ordinary way, so that it gets the usual permissions.
    tempfile::Builder::new().prefix(".lightsout-").make_in(folder, |path| File::create_new(path))
}
