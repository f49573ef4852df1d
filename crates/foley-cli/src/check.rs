//! `foley check`.

use std::path::{Path, PathBuf};

use foley::{
    Definitions, Document, Engine, Json, Parsed, Problem, Problems, Project, Script, ScriptPlayer,
    Severity, SoundFile,
    definition::{Emitter, Trigger},
};
use foley_assets::internal::{ProjectExt, SoundStoreExt};
use foley_script::internal::{ScriptPlayerExt, is_unused};
use serde_json::json;

use crate::{
    input::{Input, Kind, project_around, relabel, use_sounds},
    loading::verified,
    memory::MemoryTable,
    messages::{Failure, answer, label, note, severity, some_of, tell},
    setup::script_project,
};

const NO_CONTEXT: &str = "not in a project, so the names in it are not checked";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder, a bank, a JSON file, a table of lines or a sound file
    path: PathBuf,
    /// Where the sounds are, for a file outside a project
    #[arg(long, value_name = "DIR")]
    sounds: Option<PathBuf>,
    /// Prints the problems as JSON
    #[arg(long)]
    json: bool,
    /// Fails on warnings too
    #[arg(long)]
    strict: bool,
    /// Also lists the memory that a project's sounds take once loaded
    #[arg(long)]
    memory: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (sounds, mut table) = (arguments.sounds.as_deref(), None);
    let found = match arguments.memory {
        true => open_project(&arguments.path, sounds).map(|project| {
            let budget = project.settings.memory.budget_mib;
            let mut project = verified(project);
            table = Some(MemoryTable::of(&mut project, budget));
            foley::check(project, &[])
        }),
        false => find(&arguments.path, sounds),
    };
    let problems = match found {
        Ok(problems) | Err(Failure::Input(problems)) if arguments.json => problems,
        Ok(problems) | Err(Failure::Input(problems)) => with_unused_summed_up(problems),
        Err(usage) => return Err(usage),
    };
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    let warnings = problems.len() - errors;
    if arguments.json {
        let row = |it: &Problem| json!({ "severity": severity(it), "file": it.file, "place": it.place, "message": it.message });
        let mut report = json!({ "errors": errors, "warnings": warnings, "problems": problems.iter().map(row).collect::<Vec<_>>() });
        table.iter().for_each(|table| report["memory"] = table.to_json());
        answer(report);
    } else {
        table.iter().for_each(MemoryTable::print);
        tell(&problems);
        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        note(if problems.is_empty() {
            "no problems".to_owned()
        } else {
            format!("{}, {}", count(errors, "error"), count(warnings, "warning"))
        });
    }
    let passes = errors == 0 && !(arguments.strict && warnings > 0);
    passes.then_some(()).ok_or_else(|| Problems::default().into())
}

/// A new project has many, and a line for each would bury the rest.
fn with_unused_summed_up(problems: Problems) -> Problems {
    let (unused, mut others): (Vec<_>, Vec<_>) = problems.into_iter().partition(is_unused);
    if unused.len() > 1 {
        let cause = format!(
            "{} sounds are unused, as no event, pack or profile plays them: {}",
            unused.len(),
            some_of(&unused)
        );
        others.push(Problem::warning("", cause));
    } else {
        others.extend(unused);
    }
    others.into_iter().collect()
}

fn find(path: &Path, sounds: Option<&Path>) -> Result<Problems, Failure> {
    if path.is_dir() {
        return project(path, sounds);
    }
    if path.extension().is_some_and(|extension| extension == foley::Bank::EXTENSION) {
        return Ok(foley::Bank::open(path).err().unwrap_or_default());
    }
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
        return table(path, sounds);
    }
    match Input::open(path)? {
        Input::Sound(file) => sound(path, &file),
        Input::Json(Kind::Settings | Kind::Set, _) => {
            project(&Project::folder_of(path).unwrap_or_default(), sounds)
        }
        Input::Json(Kind::Emitter, tree) => {
            component(path, tree, sounds, |engine, emitter: &Emitter| {
                Ok(engine.load_emitter(emitter).map(drop)?)
            })
        }
        Input::Json(Kind::Trigger, tree) => {
            component(path, tree, sounds, |engine, trigger: &Trigger| {
                engine.add_trigger(trigger, [0, 0, 0]).map(drop)
            })
        }
        Input::Script(parsed) => script(path, parsed, sounds),
        Input::Json(Kind::Pack, tree) => {
            definition(path, tree, sounds, |project| &mut project.packs)
        }
        Input::Json(Kind::Event, tree) => {
            definition(path, tree, sounds, |project| &mut project.events)
        }
        Input::Json(Kind::Surface, tree) => {
            definition(path, tree, sounds, |project| &mut project.surfaces)
        }
        Input::Json(Kind::Profile, tree) => {
            definition(path, tree, sounds, |project| &mut project.profiles)
        }
    }
}

fn open_project(folder: &Path, sounds: Option<&Path>) -> Result<Project, Failure> {
    let mut project = Project::open(folder)?;
    sounds.map(|sounds| use_sounds(&mut project, sounds)).transpose()?;
    Ok(project)
}

fn project(folder: &Path, sounds: Option<&Path>) -> Result<Problems, Failure> {
    Ok(foley::check(verified(open_project(folder, sounds)?), &[]))
}

/// Checks a table of lines as part of its project, and keeps only its own problems.
fn table(path: &Path, sounds: Option<&Path>) -> Result<Problems, Failure> {
    let bytes = std::fs::read(path)
        .map_err(|error| Failure::in_file(path, format!("cannot be read: {error}")))?;
    let (mut project, folder) = project_around(path, sounds)?;
    let whole = std::path::absolute(path).unwrap_or_default();
    let within = project.folder().and_then(|folder| whole.strip_prefix(folder).ok());
    let own =
        within.filter(|file| file.starts_with("lines")).map(|file| label(file).replace('\\', "/"));
    if own.is_none() {
        let found = project.add_lines(".checked", bytes);
        project.problems.extend(found);
    }
    let own = own.unwrap_or_else(|| "lines/.checked.csv".to_owned());
    let found = if folder.is_some() {
        foley::check(verified(project), &[])
    } else {
        note(NO_CONTEXT);
        project.problems
    };
    Ok(relabel(found.into_iter().filter(|problem| problem.file == own), &own, path))
}

fn sound(path: &Path, file: &SoundFile) -> Result<Problems, Failure> {
    let (info, stream) = (file.info(), file.stream());
    let mut planes = vec![vec![0.0; 1 << 16]; stream.channels()];
    let read = stream.open().and_then(|mut reader| {
        (0..info.frames).step_by(1 << 16).try_for_each(|frame| reader.read(frame, &mut planes))
    });
    read.map_err(|error| Failure::in_file(path, error))?;
    Ok(info
        .warnings
        .iter()
        .map(|cause| Problem::warning("", cause).in_file(&label(path)))
        .collect())
}

fn script(path: &Path, parsed: Parsed<Script>, sounds: Option<&Path>) -> Result<Problems, Failure> {
    let Parsed { value, mut problems, .. } = parsed;
    if let Some(script) = value {
        let (project, _) = script_project(path, &script, sounds)?;
        match ScriptPlayer::new(script, Engine::builder(project)).map_err(Failure::from) {
            Ok(mut player) => {
                problems.extend(player.engine().problems().iter().cloned());
                // A step that cannot play lets a render go on, but is what a check is for.
                let broken = player.take_problems().into_iter();
                problems
                    .extend(broken.map(|problem| Problem::error(problem.place, problem.message)));
                problems.extend(player.into_faults());
            }
            Err(Failure::Input(found)) => problems.extend(found),
            Err(usage) => return Err(usage),
        }
    }
    Ok(problems.in_file(&label(path)))
}

/// Checks an emitter or a trigger, and in a project that it can be added to an engine.
fn component<T: Document>(
    path: &Path,
    tree: Parsed<Json>,
    sounds: Option<&Path>,
    load: impl FnOnce(&mut Engine, &T) -> Result<(), foley::Error>,
) -> Result<Problems, Failure> {
    let Parsed { value, mut problems, .. } = tree.and_then(|tree| T::from_tree(&tree));
    let (project, folder) = project_around(path, sounds)?;
    if folder.is_none() && sounds.is_none() {
        note(NO_CONTEXT);
    } else if let Some(value) = value {
        let (mut engine, _) = Engine::builder(project).offline()?;
        if let Err(Failure::Input(faults)) = load(&mut engine, &value).map_err(Failure::from) {
            problems.extend(faults);
        }
    }
    Ok(problems.in_file(&label(path)))
}

/// Checks one definition as part of its project, and keeps only its own problems. With no project
/// and no sounds, only its form can be checked.
fn definition<T: Document>(
    path: &Path,
    tree: Parsed<Json>,
    sounds: Option<&Path>,
    shelf: impl Fn(&mut Project) -> &mut Definitions<T>,
) -> Result<Problems, Failure> {
    let (mut project, folder) = project_around(path, sounds)?;
    project.problems = Problems::default();
    let has_context = folder.is_some() || sounds.is_some();
    let missing =
        tree.value.as_ref().filter(|_| has_context).map(|tree| project.sounds.missing_from(tree));
    let Parsed { value, mut problems, .. } = tree.and_then(|tree| T::from_tree(&tree));
    problems.extend(missing.filter(|_| value.is_none()).into_iter().flatten());
    let mut problems = problems.in_file(&label(path));
    let Some(value) = value else { return Ok(problems) };

    let is_this = |file: String| {
        folder.as_ref().and_then(|folder| folder.join(file).canonicalize().ok())
            == path.canonicalize().ok()
    };
    let definitions = shelf(&mut project);
    let known = definitions.names().find(|name| is_this(definitions.file(name))).map(str::to_owned);
    let name = known
        .unwrap_or_else(|| path.file_name().unwrap_or_default().to_string_lossy().into_owned());
    definitions.insert(&name, value)?;
    let file = definitions.file(&name);
    let own = foley::check(project, &[]).into_iter().filter(|problem| problem.file == file);
    problems.extend(relabel(
        own.filter(|problem| has_context || !names_something_else(problem)),
        &file,
        path,
    ));
    if !has_context {
        note(NO_CONTEXT);
    }
    Ok(problems)
}

fn names_something_else(problem: &Problem) -> bool {
    const NAMING_KEYS: [&str; 10] =
        ["id", "sound", "pack", "event", "parent", "bus", "to", "parameter", "switch", "blend"];
    let key = problem.place.rsplit('.').next().unwrap_or_default();
    NAMING_KEYS.contains(&key) || key.starts_with("when")
}
