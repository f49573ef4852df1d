//! Checking a bank, and listing what it holds.

use std::{
    io,
    io::{Read, Seek, SeekFrom},
};

use foley_codec::internal::{Bytes, Reader, little_endian};
use foley_core::{Problem, Problems, json::Json, limits};

use foley_json::internal::{Field, Form};

use super::{Bank, CHECKED_FROM, FORMAT, HEADER, MAGIC, NOTES, TIMBRES};
use crate::{
    Project,
    heads::{HeadSource, is_head},
    lines::{TableSource, is_table},
    project::SETTINGS_FILE,
    sounds::path_of,
};

pub(super) struct Header {
    checksum: u32,
    pub is_init: bool,
}

fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::other(cause.into())
}

pub(super) fn header(reader: &mut Reader) -> io::Result<Header> {
    let head = reader.read_at(0, HEADER)?;
    let (format, length, found) =
        (little_endian(&head, 8, 4), little_endian(&head, 16, 8), reader.len);
    let cause = if head.starts_with(b"version https://git-lfs") {
        "this is a Git LFS pointer, not the bank; run `git lfs pull`".to_owned()
    } else if !MAGIC.starts_with(&head[..head.len().min(MAGIC.len())]) {
        "not a Foley bank".to_owned()
    } else if found < HEADER {
        format!("the bank is truncated: it has only {found} bytes")
    } else if !(1..=FORMAT.into()).contains(&format) {
        let age = if format > FORMAT.into() { "newer" } else { "unknown" };
        format!(
            "the bank has the {age} format {format}; this version of Foley reads up to format {FORMAT}"
        )
    } else if found < length {
        format!("the bank is truncated: it has {found} of its {length} bytes")
    } else if found > length {
        format!("the bank has been altered: it has {found} bytes, and was packed with {length}")
    } else {
        return Ok(Header { checksum: little_endian(&head, 12, 4) as u32, is_init: head[24] == 1 });
    };
    Err(refusal(cause))
}

pub(super) fn read(bytes: &Bytes, label: &str) -> Result<Bank, Problems> {
    let mut bank =
        unpack(bytes).map_err(|error| Problem::error("", error.to_string()).in_file(label))?;
    let problems = std::mem::take(&mut bank.contents.problems).into_iter().map(|mut problem| {
        problem.file = format!("{label}: {}", problem.file);
        problem
    });
    bank.contents.problems = problems.collect();
    if bank.contents.problems.has_errors() { Err(bank.contents.problems) } else { Ok(bank) }
}

fn unpack(bytes: &Bytes) -> io::Result<Bank> {
    let mut reader = bytes.open()?;
    let Header { checksum, is_init } = header(&mut reader)?;
    reader.seek(SeekFrom::Start(CHECKED_FROM))?;
    let (mut hasher, mut buffer) =
        (crc32fast::Hasher::new(), vec![0; reader.len.min(1 << 18) as usize]);
    while let read @ 1.. = reader.read(&mut buffer)? {
        hasher.update(&buffer[..read]);
    }
    if hasher.finalize() != checksum {
        return Err(refusal("the bank has been altered or damaged: its checksum is wrong"));
    }

    reader.seek(SeekFrom::Start(HEADER))?;
    let mut bank = Bank { name: text(&mut reader)?, is_init, contents: Project::default() };
    let (mut timbres, mut notes) = (None, Default::default());
    while reader.position < reader.len {
        let path = text(&mut reader)?;
        let size = length(&mut reader, 8)?;
        let start = reader.position;
        if path.split(['/', '\\']).any(|part| part.is_empty() || part == "..") {
            return Err(refusal(format!("the bank holds {path:?}, which is outside a project")));
        } else if let Some(id) = path_of(&path) {
            bank.contents.sounds.add_packed(&id, bytes.part(start..start + size), &bank.name);
        } else if is_table(&path) {
            bank.contents.tables.add(&path, TableSource::Bytes(bytes.part(start..start + size)));
        } else if is_head(&path) {
            bank.contents.heads.add(&path, HeadSource::Bytes(bytes.part(start..start + size)));
        } else if size > limits::JSON_BYTES as u64 {
            return Err(refusal(format!(
                "{path} is past the JSON size limit of {} MiB",
                limits::JSON_BYTES >> 20
            )));
        } else if path == NOTES {
            let read = Json::parse(&reader.read_at(start, size)?)
                .and_then(|tree| Field::read_root(&tree, Form::read));
            notes = read
                .into_result()
                .map_err(|cause| refusal(format!("the bank is damaged: {cause}")))?;
        } else if path == TIMBRES {
            timbres = crate::similar::decode_index(&reader.read_at(start, size)?);
        } else {
            add_definition(&mut bank.contents, &path, &reader.read_at(start, size)?);
        }
        reader.seek(SeekFrom::Start(start + size))?;
    }
    bank.contents.sounds.take_timbres(timbres.unwrap_or_default());
    bank.contents.sounds.take_notes(notes);
    let policy = crate::internal::Policy::of(&bank.contents.settings);
    bank.contents.sounds.set_policy(policy.into());
    Ok(bank)
}

fn add_definition(project: &mut Project, path: &str, json: &[u8]) {
    if path == SETTINGS_FILE {
        project.settings = project.read_settings(Json::parse(json)).unwrap_or_default();
    } else if project.kinds().iter().any(|kind| kind.takes(path)) {
        project.insert_definition(path, || Json::parse(json));
    } else {
        let cause = "not a kind of file that this version of Foley knows";
        project.problems.push(Problem::warning("", cause).in_file(path));
    }
}

/// A length of `width` bytes, which is no more than what is left after it.
fn length(reader: &mut Reader, width: usize) -> io::Result<u64> {
    let digits = reader.read_at(reader.position, width as u64)?;
    let length = little_endian(&digits, 0, width);
    let fits = digits.len() == width && length <= reader.len - reader.position;
    fits.then_some(length).ok_or_else(|| refusal("the bank is damaged: a file runs past its end"))
}

fn text(reader: &mut Reader) -> io::Result<String> {
    let length = length(reader, 2)?;
    String::from_utf8(reader.read_at(reader.position, length)?)
        .map_err(|_| refusal("the bank is damaged: a name is not UTF-8"))
}
