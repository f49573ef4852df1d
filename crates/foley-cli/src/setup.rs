//! Any input, as a script and the project that it plays from.

use std::path::{Path, PathBuf};

use foley::{
    Document, Json, Parsed, Problem, Project, Script, SoundFile,
    definition::{Event, Pack},
};
use foley_assets::internal::ProjectExt;
use foley_core::internal::EventExt;
use foley_script::internal::ScriptExt;

use crate::{
    flags::Flags,
    input::{Input, Kind, project_around, use_sounds},
    messages::{Failure, label, tell},
};

pub(crate) struct Setup {
    pub project: Project,
    pub folder: Option<PathBuf>,
    pub script: Script,
    /// For a sound, pack or event: its name, and the file that the project takes it to be in.
    pub single: Option<(String, String)>,
}

/// The value of a file that was read, after printing its warnings.
fn accept<T>(path: &Path, parsed: Parsed<T>) -> Result<T, Failure> {
    let problems = parsed.problems.in_file(&label(path));
    let value = parsed.value.ok_or_else(|| problems.clone())?;
    tell(&problems);
    Ok(value)
}

impl Setup {
    pub fn of(flags: &Flags) -> Result<Self, Failure> {
        let path = &flags.input;
        match Input::open(path)? {
            Input::Sound(_) | Input::Json(Kind::Pack | Kind::Event, _)
                if flags.project.is_some() =>
            {
                Err(Failure::Usage("--project is only for a script".to_owned()))
            }
            Input::Sound(file) => Ok(Self::of_sound(flags, file)),
            Input::Script(_) if flags.rate.is_some() && Script::is_recording(path) => {
                Err(Failure::Usage("--rate is not for a recording, which keeps its own".to_owned()))
            }
            Input::Script(_) if !flags.parameters.is_empty() && Script::is_recording(path) => {
                Err(Failure::Usage(
                    "--parameter is not for a recording, which keeps its own values".to_owned(),
                ))
            }
            Input::Script(_) if flags.pitch.is_some() || flags.looping => Err(Failure::Usage(
                "--pitch and --loop are not for a script; set them in its steps".to_owned(),
            )),
            Input::Script(parsed) => {
                let script = accept(path, parsed)?;
                let (project, folder) = match &flags.project {
                    Some(folder) => (Project::open(folder)?, Some(folder.clone())),
                    None => script_project(path, &script, flags.sounds.as_deref())?,
                };
                Ok(Self { project, folder, script, single: None })
            }
            Input::Json(kind @ (Kind::Pack | Kind::Event), tree) => {
                Self::of_definition(flags, kind, tree)
            }
            Input::Json(..) => {
                Err(Failure::in_file(path, "this cannot be played by itself; use it from a script"))
            }
        }
    }

    fn playing(
        flags: &Flags,
        project: Project,
        folder: Option<PathBuf>,
        name: String,
        file: String,
    ) -> Self {
        let script = Script::playing(&name, flags.pitch.unwrap_or_default(), flags.looping);
        Self { project, folder, script, single: Some((name, file)) }
    }

    fn of_sound(flags: &Flags, file: SoundFile) -> Self {
        let name =
            flags.input.file_name().unwrap_or_default().to_string_lossy().replace(['\\', ':'], "_");
        let mut project = Project::default();
        project.sounds.add_file(&name, file);
        Self::playing(flags, project, None, name.clone(), format!("sounds/{name}"))
    }

    fn of_definition(flags: &Flags, kind: Kind, tree: Parsed<Json>) -> Result<Self, Failure> {
        let path = &flags.input;
        let (pack, event): (Option<Pack>, Option<Event>) = if kind == Kind::Pack {
            (Some(accept(path, tree.and_then(|it| Pack::from_tree(&it)))?), None)
        } else {
            (None, Some(accept(path, tree.and_then(|it| Event::from_tree(&it)))?))
        };
        let (whole, folder) = project_around(path, flags.sounds.as_deref())?;
        if folder.is_none() && flags.sounds.is_none() {
            return Err(Failure::in_file(
                path,
                "not in a project, so its sounds cannot be found; give --sounds DIR",
            ));
        }
        // The project's other definitions are no concern of this one's, unless it names them.
        let mut project = Project::default();
        (project.settings, project.sounds) = (whole.settings, whole.sounds);
        let mut name = path.file_stem().unwrap_or_default().to_string_lossy().replace('\\', "_");
        let mut wanted = event.as_ref().map(EventExt::other_events).unwrap_or_default();
        while let Some(other) = wanted.pop() {
            if let Some(found) =
                whole.events.get(other).ok().filter(|_| !project.events.contains(other))
            {
                project.events.insert(other, found.clone())?;
                wanted.extend(found.other_events());
            }
        }
        if project.events.get(&name).is_ok_and(|other| Some(other) != event.as_ref()) {
            name += ".json";
        }
        pack.map(|pack| project.packs.insert(&name, pack)).transpose()?;
        event.map(|event| project.events.insert(&name, event)).transpose()?;
        let file =
            if kind == Kind::Pack { project.packs.file(&name) } else { project.events.file(&name) };
        Ok(Self::playing(flags, project, folder, name, file))
    }
}

/// The project that a script names; else the one that it lies in; else its own folder.
pub(crate) fn script_project(
    path: &Path,
    script: &Script,
    sounds: Option<&Path>,
) -> Result<(Project, Option<PathBuf>), Failure> {
    let beside =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let folder = match script.project() {
        Some(relative) => beside.join(relative.replace('\\', "/")),
        None if sounds.is_some() => return project_around(path, sounds),
        None => Project::folder_of(path).unwrap_or_else(|| beside.to_owned()),
    };
    let mut project = Project::open(&folder).map_err(|mut problems| {
        if problems.iter().all(|problem| problem.file == label(&folder)) {
            problems = Problem::error("project", problems.to_string()).in_file(&label(path)).into();
        }
        problems
    })?;
    sounds.map(|sounds| use_sounds(&mut project, sounds)).transpose()?;
    Ok((project, Some(folder)))
}
