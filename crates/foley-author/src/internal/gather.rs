//! Ids are paths under `sounds/`, so the files of a bare library are copied there. None is moved or
//! replaced.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};

use foley_assets::{
    Project,
    internal::{SafeFile, scan::sound_files},
};
use foley_core::{Problem, Problems, internal::is_language_tag};

use super::{Step, failure, write_file};
use crate::generate::Generator;

pub(super) fn gather(
    folder: &Path,
    generator: &mut Generator,
    tell: &mut dyn FnMut(Step<'_>),
) -> Result<(), Problems> {
    let sounds = folder.join("sounds");
    std::fs::create_dir_all(&sounds)
        .map_err(|error| failure(&sounds, format!("cannot be made: {error}")))?;
    let mut problems = Problems::default();
    let real = sounds.canonicalize().ok();
    let is_inside = |path: &String| {
        path.split_once('/').is_some_and(|(top, _)| folder.join(top).canonicalize().ok() == real)
    };
    let is_translation = |path: &String| {
        let language = path.strip_prefix("languages/").and_then(|rest| rest.split_once('/'));
        language.is_some_and(|(tag, _)| is_language_tag(tag))
    };
    let mut loose = sound_files(folder, &mut problems);
    loose.retain(|path| !is_inside(path) && !is_translation(path));
    generator.ledger.gathers &= !loose.is_empty();

    let (mut count, mut folders) = (0, BTreeSet::new());
    for path in loose {
        let (original, copy) = (folder.join(&path), sounds.join(&path));
        let unreadable = |error| format!("cannot be read: {error}");
        let is_new =
            generator.ledger.gathers && generator.ledger.note_file(&format!("sounds/{path}"));
        let fault = if !generator.ledger.gathers {
            Some("not bound: it is not under sounds/".to_owned())
        } else if copy.exists() {
            let differs = format!(
                "it differs from sounds/{path}, and only that is played; keep the one that you want there"
            );
            are_alike(&original, &copy)
                .map_or_else(|error| Some(unreadable(error)), |same| (!same).then_some(differs))
        } else if is_new {
            // An interrupted run may have left a draft.
            copy.parent()
                .filter(|it| folders.insert(it.to_path_buf()))
                .into_iter()
                .for_each(SafeFile::remove_abandoned);
            match File::open(&original) {
                Ok(file) => write_file(&copy, file).map(|()| count += 1).map(|()| None)?,
                Err(error) => {
                    generator.ledger.forget_file(&format!("sounds/{path}"));
                    Some(unreadable(error))
                }
            }
        } else {
            None
        };
        problems.extend(fault.map(|cause| Problem::warning("", cause).in_file(&path)));
    }
    problems.iter().for_each(|problem| tell(Step::Warning(problem)));
    if count > 0 {
        tell(Step::Copied { count, are_all_alike: problems.is_empty() });
        generator.project = Project::open(folder)?;
    }
    Ok(())
}

fn are_alike(a: &Path, b: &Path) -> io::Result<bool> {
    let (mut a, mut b) = (BufReader::new(File::open(a)?), BufReader::new(File::open(b)?));
    loop {
        let (left, right) = (a.fill_buf()?, b.fill_buf()?);
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left.is_empty() && right.is_empty());
        }
        a.consume(length);
        b.consume(length);
    }
}
