//! Timbres as bytes: in a bank by path, and in a project's cache by what a file is.
//!
//! Both are a version and then, for each sound, a key's length, the key and its numbers; all 16-bit and
//! little-endian. A CRC-32 ends it. One of another version is passed over, and made again.

use std::{collections::BTreeMap, fs, fs::File, io, io::Read, path::Path, time::UNIX_EPOCH};

use super::Timbre;
use crate::internal::SafeFile;

const VERSION: u16 = 1;
const CACHE: &str = "timbres";

pub(crate) type FileKey = String;
pub(crate) type Timbres = BTreeMap<String, Timbre>;

/// It follows a file through a rename, and changes when the file does.
pub(crate) fn file_key(path: &Path) -> Option<FileKey> {
    let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
    let changed = metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos();
    let mut head = Vec::with_capacity(1 << 14);
    File::open(path).ok()?.take(1 << 14).read_to_end(&mut head).ok()?;
    Some(format!("{:x} {changed:x} {:x}", metadata.len(), crc32fast::hash(&head)))
}

pub(crate) fn encode_index(timbres: &Timbres) -> Vec<u8> {
    let mut bytes = VERSION.to_le_bytes().to_vec();
    for (key, timbre) in timbres {
        bytes.extend((key.len() as u16).to_le_bytes().iter().chain(key.as_bytes()));
        bytes.extend(timbre.0.iter().flat_map(|number| number.to_le_bytes()));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn decode_index(bytes: &[u8]) -> Option<Timbres> {
    let (body, _) = bytes
        .split_last_chunk()
        .filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum)?;
    let (mut rest, mut timbres) = (body.strip_prefix(&VERSION.to_le_bytes())?, Timbres::new());
    while let Some((length, after)) = rest.split_first_chunk() {
        let (key, after) = after.split_at_checked(u16::from_le_bytes(*length).into())?;
        let (numbers, after) = after.split_at_checked(2 * Timbre::NUMBERS)?;
        let timbre =
            Timbre(std::array::from_fn(|at| i16::from_le_bytes(numbers.as_chunks().0[at])));
        timbres.insert(String::from_utf8(key.to_vec()).ok()?, timbre);
        rest = after;
    }
    Some(timbres)
}

pub(crate) fn read_cache(folder: &Path) -> Timbres {
    let path = Some(folder.join(CACHE))
        .filter(|path| path.symlink_metadata().is_ok_and(|it| it.is_file()));
    path.and_then(|path| decode_index(&fs::read(path).ok()?)).unwrap_or_default()
}

pub(crate) fn write_cache(folder: &Path, timbres: &Timbres) -> io::Result<()> {
    crate::internal::make_own_folder(folder)?;
    SafeFile::write_whole(&folder.join(CACHE), &encode_index(timbres))
}
