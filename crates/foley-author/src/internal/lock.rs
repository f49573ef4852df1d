//! Keeping two tools from adding to one project at once, when the later write would undo the earlier.

use std::{fs::File, io::ErrorKind, path::Path};

use foley_core::Problems;

use super::failure;

/// Held until it is dropped, or its process ends.
pub(crate) struct ProjectLock {
    _file: File,
}

impl ProjectLock {
    /// Waits for any other tool to finish.
    pub fn take(project: &Path) -> Result<Self, Problems> {
        let folder = project.join(".foley");
        let path = folder.join("lock");
        let lock = || {
            std::fs::create_dir_all(&folder)?;
            let file = File::options().create(true).append(true).read(true).open(&path)?;
            // Some network drives have no locks, and a tool should still work there.
            file.lock().or_else(|error| {
                if error.kind() == ErrorKind::Unsupported { Ok(()) } else { Err(error) }
            })?;
            Ok(Self { _file: file })
        };
        lock().map_err(|error: std::io::Error| {
            failure(project, format!("cannot be written: {error}"))
        })
    }
}
