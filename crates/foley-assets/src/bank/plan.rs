//! Sharing a project's files out among banks.

use std::collections::{BTreeMap, BTreeSet};

use foley_core::{
    Problem,
    definition::Settings,
    internal::Behaviour,
    json::{Document, Parsed},
};
use foley_json::internal::did_you_mean;

use super::{
    TIMBRES,
    pack::{BankPlan, Content},
};
use crate::{
    Project,
    definitions::key,
    internal::{Policy, ProjectExt, SoundStoreExt},
    project::SETTINGS_FILE,
    sounds::{file_of, is_sound},
};

/// The banks that `foley.json` asks for, the init bank first; and one for each folder in `languages/`.
///
/// Whatever a bank's definitions name comes with them, so each content bank plays with no other. No sound is
/// converted; `foley_author::convert_sounds` does that.
pub fn plan_banks(project: &Project) -> Parsed<Vec<BankPlan>> {
    let mut project = project.clone();
    project.sounds.index_with(|_| std::ops::ControlFlow::Continue(()));
    for path in Vec::from_iter(project.sounds.paths().map(str::to_owned)) {
        project.sounds.load_set(&path);
    }
    let mut problems = project.sounds.list_all_languages();
    let (project, settings) = (&project, &project.settings.banks);
    let mut files: BTreeMap<String, Content> =
        project.trees().map(|(path, tree)| (path, tree.into())).collect();
    for (id, path) in project.sounds.entries.files() {
        match path {
            Some(path) => drop(files.insert(file_of(id), Content::File(path.into_owned()))),
            None => problems.error(
                "",
                format!("the sound {id:?} is not a file on disk, so it cannot be packed"),
            ),
        }
    }

    let mut chosen: BTreeMap<&str, Vec<String>> =
        BTreeMap::from([(settings.default.as_str(), Vec::new())]);
    for (bank, patterns) in &settings.content {
        let own = chosen.entry(bank).or_default();
        for (index, pattern) in patterns.iter().enumerate() {
            let before = own.len();
            own.extend(
                files
                    .keys()
                    .filter(|path| !is_translation(path) && is_under(path, pattern))
                    .cloned(),
            );
            if own.len() == before {
                let cause =
                    format!("no file or folder {pattern:?}{}", did_you_mean(pattern, files.keys()));
                problems.error(format!("banks.content.{bank}[{index}]"), cause);
            }
        }
    }
    let mut held: BTreeMap<_, _> =
        chosen.into_iter().map(|(bank, paths)| (bank, project.with_dependencies(paths))).collect();
    let (policy, leaves_out) =
        (Policy::of(&project.settings), Behaviour::of(&project.settings).leaves_out_unused);
    let spoken = BTreeSet::from_iter(project.recordings_of_lines());
    // A sound that is used comes with what uses it. A playlist or a pool is made to be played.
    let is_kept = |path: &&String| match path.strip_prefix("sounds/").filter(|id| is_sound(id)) {
        Some(id) => {
            spoken.contains(*path) || policy.rule_for(id).pack_unused.unwrap_or(!leaves_out)
        }
        None => !is_translation(path),
    };
    let rest = files.keys().filter(|path| held.values().all(|paths| !paths.contains(*path)));
    let rest = project.with_dependencies(rest.filter(is_kept).cloned().collect());
    held.entry(&settings.default).or_default().extend(rest);

    let languages = project.plan_language_banks(held.values().flatten());
    let mut shared = if settings.share { shared_sounds(&held) } else { BTreeSet::new() };
    // The mixer is made before any content bank is loaded.
    shared.extend(project.impulses_of_buses());
    held.values_mut().for_each(|paths| paths.retain(|path| !shared.contains(path)));
    for (name, paths) in &languages {
        if project.language_of_bank(name).is_none() {
            problems
                .error("banks", format!("a language's bank is called {name:?}; rename this one"));
        }
        held.insert(name, paths.clone());
    }
    // Lines are in the init bank, so that one whose own bank is not loaded still has its caption.
    for (file, sheet) in project.sheets() {
        match sheet.to_csv() {
            Ok(bytes) => files.extend([(file.clone(), Content::Bytes(bytes))]),
            Err(error) => problems.push(Problem::error("", error.to_string()).in_file(&file)),
        }
        shared.insert(file);
    }
    match project.chosen_head().map(|head| head.and_then(|head| Ok((head.read()?, head.file)))) {
        Some(Ok((bytes, file))) => {
            files.insert(file.clone(), Content::Bytes(bytes));
            shared.insert(file);
        }
        Some(Err(problem)) => problems.push(problem),
        None => {}
    }

    let bank = |name: &str, is_init: bool, paths: BTreeSet<String>, settings: &Settings| {
        let timbres =
            project.sounds.timbres(paths.iter().filter_map(|path| path.strip_prefix("sounds/")));
        let index = (!timbres.is_empty())
            .then(|| (TIMBRES.to_owned(), Content::Bytes(crate::similar::encode_index(&timbres))));
        let settings = (is_init || *settings != Settings::default())
            .then(|| (SETTINGS_FILE.to_owned(), settings.to_tree().into()));
        let own = paths
            .into_iter()
            .filter_map(|path| files.get(&path).cloned().map(|content| (path, content)));
        BankPlan {
            name: name.to_owned(),
            is_init,
            files: own.chain(index).chain(settings).collect(),
        }
    };
    let init = bank(&settings.init, true, shared, &project.settings);
    // With these, a content bank can be decoded before it meets its project.
    let (mut loading, all) = (Settings::default(), &project.settings);
    (loading.format, loading.decoding, loading.memory) = (all.format, all.decoding, all.memory);
    loading.import.clone_from(&all.import);
    let content = held.into_iter().map(|(name, paths)| bank(name, false, paths, &loading));
    Parsed::new(Some([init].into_iter().chain(content).collect()), problems.in_file(SETTINGS_FILE))
}

fn is_translation(file: &str) -> bool {
    file.starts_with("languages/")
}

/// Whether `pattern` is the file at `path`, with or without its extension, or a folder above it.
fn is_under(path: &str, pattern: &str) -> bool {
    let (path, pattern) = (key(path), key(pattern));
    let rest = path.strip_prefix(pattern.trim_end_matches(['/', '*']));
    rest.is_some_and(|rest| {
        rest.is_empty()
            || rest.starts_with('/')
            || (rest.rfind('.') == Some(0) && !rest.contains('/'))
    })
}

fn shared_sounds(held: &BTreeMap<&str, BTreeSet<String>>) -> BTreeSet<String> {
    let mut seen = BTreeSet::new();
    let sounds =
        held.values().flatten().filter(|path| path.strip_prefix("sounds/").is_some_and(is_sound));
    sounds.filter(|path| !seen.insert(*path)).cloned().collect()
}
