//! Telling what an input file is, and finding the project around it.

use std::path::{Path, PathBuf};

use foley::{DecodeError, Json, Problems, Project, Script, SoundFile, read_json};
use foley_assets::internal::ProjectExt;
use foley_script::internal::ScriptExt;

use crate::messages::{Failure, label};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Pack,
    Event,
    Profile,
    Surface,
    Settings,
    /// A playlist or a pool.
    Set,
    Emitter,
    Trigger,
}

pub(crate) enum Input {
    Sound(SoundFile),
    Script(foley::Parsed<foley::Script>),
    /// A tree can come with problems, such as a repeated key.
    Json(Kind, foley::Parsed<Json>),
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path.is_dir() {
            return Err(Failure::in_file(path, "a folder, where a file is needed"));
        }
        if Script::is_recording(path) {
            return Ok(Self::Script(foley::Script::open(path)));
        }
        let is_named_json =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let sound = (!is_named_json).then(|| SoundFile::open(path));
        let not_a_sound = match sound {
            Some(Ok(sound)) => return Ok(Self::Sound(sound)),
            Some(Err(error @ DecodeError::Unsupported(_))) => Some(error),
            Some(Err(error)) => return Err(Failure::in_file(path, error)),
            None => None,
        };
        let parsed = read_json(path);
        match (&parsed.value, not_a_sound) {
            (Some(tree), _) if tree.get("timeline").is_some() => {
                Ok(Self::Script(parsed.and_then(|tree| foley::Document::from_tree(&tree))))
            }
            (Some(tree @ Json::Object(_)), _) => Ok(Self::Json(kind(path, tree)?, parsed)),
            (_, Some(error)) => Err(Failure::in_file(path, error)),
            (Some(_), None) => {
                Err(Failure::in_file(path, "expected an object at the top of the file"))
            }
            (None, None) => Err(parsed.problems.in_file(&label(path)).into()),
        }
    }
}

fn kind(path: &Path, tree: &Json) -> Result<Kind, Failure> {
    let by_key = [
        ("sounds", Kind::Set),
        ("like", Kind::Set),
        ("clip", Kind::Event),
        ("layers", Kind::Pack),
        ("entries", Kind::Profile),
        ("parent", Kind::Profile),
        ("step", Kind::Surface),
        ("rules", Kind::Trigger),
        ("event", Kind::Emitter),
    ];
    let by_name = [
        ("foley.json", Kind::Settings),
        ("packs", Kind::Pack),
        ("events", Kind::Event),
        ("profiles", Kind::Profile),
        ("surfaces", Kind::Surface),
    ];
    let named = |part: &std::ffi::OsStr| by_name.into_iter().find(|(name, _)| part == *name);
    let found = by_key
        .into_iter()
        .find(|(key, _)| tree.get(key).is_some())
        .or_else(|| path.iter().rev().find_map(named));
    let cause = "not a script, event, pack or profile: it has no \"timeline\", \"clip\", \"layers\" or \"entries\"";
    found.map(|(_, kind)| kind).ok_or_else(|| Failure::in_file(path, cause))
}

/// The files and folders of the project in `folder`, which no output may replace or go into.
pub(crate) fn own_files(folder: &Path) -> Vec<PathBuf> {
    ["foley.json"].iter().chain(Project::FOLDERS).map(|name| folder.join(name)).collect()
}

/// The project that a definition lies in, and its folder; or an empty one. `sounds` takes the place
/// of the project's own.
pub(crate) fn project_around(
    path: &Path,
    sounds: Option<&Path>,
) -> Result<(Project, Option<PathBuf>), Failure> {
    let folder = Project::folder_of(path);
    let mut project = folder.as_ref().map_or_else(|| Ok(Project::default()), Project::open)?;
    if let Some(sounds) = sounds {
        use_sounds(&mut project, sounds)?;
    }
    Ok((project, folder))
}

pub(crate) fn use_sounds(project: &mut Project, folder: &Path) -> Result<(), Failure> {
    if !folder.is_dir() {
        return Err(Failure::in_file(folder, "no such folder"));
    }
    project.sounds = Default::default();
    project.problems.extend(project.sounds.add_folder(folder));
    Ok(())
}

/// Names `path` in the problems that name `stand_in`, or no file.
pub(crate) fn relabel(
    problems: impl IntoIterator<Item = foley::Problem>,
    stand_in: &str,
    path: &Path,
) -> Problems {
    let relabelled = problems.into_iter().map(|mut problem| {
        if problem.file == stand_in {
            problem.file.clear();
        }
        problem.in_file(&label(path))
    });
    relabelled.collect()
}
