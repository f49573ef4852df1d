//! Putting the schemas where a text editor finds them.

use std::path::{Path, PathBuf};

use foley_assets::internal::{SafeFile, read_json};
use foley_core::{Problem, Problems, json::Json};
use foley_json::internal::JsonExt;
use serde_json::{Value, json};

use super::{Step, write_file};
use crate::{
    formats::{FORMATS, Format},
    schemas,
};

/// The folder of a project that holds them.
pub const SCHEMA_FOLDER: &str = "schemas";
/// The key that says who wrote a schema.
const STAMP: &str = "$comment";

/// The [`checksum`] of each schema that release 0.1 wrote. Later ones carry their own.
const RELEASED: [u32; 10] = [
    0x330a_5579,
    0xc695_11ee,
    0x57af_b145,
    0x97df_795c,
    0xaf4d_eca9,
    0x017f_efb4,
    0xc59e_14cf,
    0x199e_e52d,
    0xecac_5c92,
    0xeb90_a4a6,
];

/// Of what a schema says, so that a checkout's line endings make no difference.
fn checksum(schema: &Json) -> u32 {
    let Json::Object(members) = schema else { return 0 };
    let others = members.iter().filter(|(key, _)| key != STAMP).cloned().collect();
    crc32fast::hash(Json::Object(others).to_string().as_bytes())
}

fn stamp(schema: &Json) -> Json {
    Json::Text(format!(
        "Written by Foley, which replaces it unless it is edited. {:08x}",
        checksum(schema)
    ))
}

/// Whether a file is as some version of Foley wrote it.
fn is_unedited(path: &Path) -> bool {
    read_json(path).value.is_some_and(|old| {
        old.get(STAMP) == Some(&stamp(&old)) || RELEASED.contains(&checksum(&old))
    })
}

/// The file and the contents of each schema that `folder` lacks, or has in another form.
fn outdated(folder: &Path) -> impl Iterator<Item = (PathBuf, Json)> {
    let files = schemas().map(|(name, mut schema)| {
        let stamp = stamp(&schema);
        if let Json::Object(members) = &mut schema {
            members.push((STAMP.to_owned(), stamp));
        }
        (folder.join(format!("{name}.schema.json")), schema)
    });
    files.filter(|(path, schema)| read_json(path).value.as_ref() != Some(schema))
}

/// Writes each schema that is not in `folder` already, and returns how many there are.
pub fn write_schemas(folder: &Path) -> Result<usize, Problems> {
    outdated(folder)
        .try_for_each(|(path, schema)| write_file(&path, format!("{schema:#}\n").as_bytes()))?;
    Ok(FORMATS.len())
}

/// VS Code matches a pattern against the end of a file's path, so only the name of the project's folder
/// keeps it from other projects' files in the same workspace.
fn pattern(project: &Path, files: &str) -> String {
    let folder = project.canonicalize().unwrap_or_else(|_| project.to_owned());
    let name = folder
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(['*', '[', ']', '{', '}'], "?");
    format!("/{name}/{}{files}", if files.starts_with('*') { "**/" } else { "" })
}

/// Whether `found` is the pattern for `files` that some version wrote, in a folder of any name.
fn is_written(found: &str, files: &str) -> bool {
    let within = found
        .strip_prefix('/')
        .and_then(|rest| rest.split_once('/'))
        .map_or(found, |(_, within)| within);
    within.trim_start_matches("**/") == files
}

/// Writes the schemas into a project, and maps its files to them in the settings that VS Code reads. A
/// pack's format has no room for a `$schema` key.
pub(super) fn add_schemas(project: &Path, tell: &mut dyn FnMut(Step<'_>)) -> Result<(), Problems> {
    for (path, schema) in outdated(&project.join(SCHEMA_FOLDER)) {
        if !path.exists() || (is_unedited(&path) && SafeFile::check_writable(&path).is_ok()) {
            write_file(&path, format!("{schema:#}\n").as_bytes())?;
        } else {
            let cause =
                "left as it is, since it is edited or read-only; `foley schema` replaces it";
            tell(Step::Warning(&Problem::warning("", cause).in_file(&path.display().to_string())));
        }
    }
    let path = project.join(".vscode/settings.json");
    let old = if path.exists() { read_json(&path).value } else { Some(Json::Object(Vec::new())) };
    let Some(Json::Object(mut members)) = old else {
        let problem = Problem::warning("", "cannot be read, so the schemas are not added to it");
        tell(Step::Warning(&problem.in_file(&path.display().to_string())));
        return Ok(());
    };
    if members.iter().all(|(key, _)| key != "json.schemas") {
        members.push(("json.schemas".to_owned(), Json::List(Vec::new())));
    }
    let Some((_, Json::List(known))) = members.iter_mut().find(|(key, _)| key == "json.schemas")
    else {
        return Ok(());
    };
    let before = known.clone();
    for Format { name, files, .. } in FORMATS {
        let url: Value = format!("./{SCHEMA_FOLDER}/{name}.schema.json").into();
        let wanted = json!({ "fileMatch": [pattern(project, files)], "url": url }).into();
        // One that Foley wrote has a single pattern, perhaps with the name that the folder had then.
        let is_own = |entry: &Json| match entry.get("fileMatch") {
            Some(Json::List(patterns)) => {
                matches!(&patterns[..], [Json::Text(only)] if is_written(only, files))
            }
            _ => false,
        };
        match known.iter_mut().find(|entry| entry.get("url") == Some(&url.clone().into())) {
            Some(entry) if is_own(entry) => *entry = wanted,
            Some(_) => {}
            None => known.push(wanted),
        }
    }
    if *known == before {
        return Ok(());
    }
    write_file(
        &path,
        Json::Object(members).rewrite(&std::fs::read(&path).unwrap_or_default()).as_bytes(),
    )
}
