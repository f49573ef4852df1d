//! A project's `.foley` folder, which holds what is not for version control.

use std::{fs, io, path::Path};

/// Makes the folder at `path`, with the file that has Git ignore it. A link in its place is refused, as it could lead anywhere.
pub fn make_own_folder(path: &Path) -> io::Result<()> {
    if fs::create_dir(path).is_ok() {
        fs::write(path.join(".gitignore"), "*\n")
    } else if path.symlink_metadata()?.is_dir() {
        Ok(())
    } else {
        Err(io::ErrorKind::NotADirectory.into())
    }
}
