//! Reading a JSON file.

use std::{fs::File, io, io::Read, path::Path};

use foley_core::{
    Problem,
    json::{Json, Parsed},
    limits,
};

/// Reads a JSON file, refusing one that is too large before reading it. Problems name no file.
pub fn read_json(path: &Path) -> Parsed<Json> {
    let read = || {
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("not a file"));
        } else if metadata.len() > limits::JSON_BYTES as u64 {
            return Err(io::Error::other(format!(
                "larger than the JSON size limit of {} MiB",
                limits::JSON_BYTES >> 20
            )));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(limits::JSON_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    match read() {
        Ok(bytes) => Json::parse(&bytes),
        Err(error) => {
            Parsed::new(None, Problem::error("", format!("cannot be read: {error}")).into())
        }
    }
}
