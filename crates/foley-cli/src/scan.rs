//! `foley scan`.

use std::path::{Path, PathBuf};

use foley::{
    Problem, Problems, Project,
    scan::{FootstepClip, sound_files},
};
use serde_json::json;

use crate::{
    generate::{Feet, Generator, roles},
    messages::{Failure, answer, note, tell},
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder of footstep clips
    folder: PathBuf,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    /// Adds the clips, as surface-tagged entries, to a profile of the project that the folder is in
    #[arg(long)]
    write: bool,
    /// The profile to add them to
    #[arg(long, default_value = "player", requires = "write", value_parser = profile_name)]
    profile: String,
}

fn profile_name(text: &str) -> Result<String, &'static str> {
    let is_inside = text
        .split(['/', '\\'])
        .all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(':'));
    is_inside.then(|| text.to_owned()).ok_or("expected a name within profiles/")
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let folder = arguments.folder.canonicalize().ok().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| Failure::in_file(&arguments.folder, "no such folder"))?;
    let (mut problems, mut rows) = (Problems::default(), Vec::new());
    for path in sound_files(&folder, &mut problems) {
        match read(&path, &folder) {
            Ok(clip) => rows.push((path, clip)),
            Err(cause) => {
                problems.push(Problem::warning("", format!("not read: {cause}")).in_file(&path))
            }
        }
    }
    tell(&problems);
    if arguments.json {
        let row = |(path, clip): &(String, FootstepClip)| json!({ "path": path, "surface": clip.surface, "activity": clip.activity, "modifier": clip.modifier, "variant": clip.variant });
        answer(json!(rows.iter().map(row).collect::<Vec<_>>()));
    } else {
        for (path, clip) in &rows {
            let [surface, modifier] =
                [&clip.surface, &clip.modifier].map(|text| text.as_deref().unwrap_or("-"));
            answer(format_args!(
                "{surface:<14} {:<7} {modifier:<10} {:>3}  {}",
                clip.activity,
                clip.variant,
                path.escape_debug()
            ));
        }
        note(format_args!("{} clips read, {} not", rows.len(), problems.len()));
    }
    if arguments.write { write(&folder, &rows, arguments) } else { Ok(()) }
}

/// The scanned folder may itself be a library's `Footsteps_Rock`, so its name counts where the rest is silent.
fn read(path: &str, folder: &Path) -> Result<FootstepClip, String> {
    let mut above = folder.iter().rev().map(|name| name.to_string_lossy());
    let (mut path, mut cause) = (path.to_owned(), String::new());
    let is_telling = |name: &str| {
        FootstepClip::parse(&format!("{name}/walk.wav")).is_ok_and(|clip| clip.is_certain)
            || FootstepClip::parse(&format!("{name}/")).is_ok()
    };
    for _ in 0..3 {
        match FootstepClip::parse(&path) {
            Ok(clip) if clip.surface.is_some() => return Ok(clip),
            Ok(_) => "neither its name nor its folders give a surface".clone_into(&mut cause),
            Err(error) => cause = error.to_string(),
        }
        let Some(name) = above.next().filter(|name| is_telling(name)) else { break };
        path = format!("{name}/{path}");
    }
    Err(cause)
}

fn write(
    folder: &Path,
    rows: &[(String, FootstepClip)],
    arguments: &Arguments,
) -> Result<(), Failure> {
    let outside = || {
        Failure::in_file(
            &arguments.folder,
            "not under a project's sounds/; put it there, or run `foley init` on it",
        )
    };
    let root = Project::folder_of(&arguments.folder).ok_or_else(outside)?;
    let sounds = root.join("sounds").canonicalize().map_err(|_| outside())?;
    let prefix: String = folder
        .strip_prefix(sounds)
        .map_err(|_| outside())?
        .iter()
        .map(|name| format!("{}/", name.to_string_lossy()))
        .collect();

    let (mut generator, mut feet) =
        (Generator::open(&root, Project::open(&root)?)?, Feet::default());
    for (path, clip) in rows {
        let path = format!("{prefix}{path}");
        let cause = generator.fault(&path).or_else(|| {
            (!feet.add(&path, clip)).then(|| format!("no id is for {:?}", clip.activity))
        });
        cause.into_iter().for_each(|cause| {
            tell(&[Problem::warning("", format!("not bound: {cause}")).in_file(&path)])
        });
    }
    let kind = if arguments.profile == "ai" { "ai" } else { "player" };
    let wanted = roles()
        .filter(|role| role.profile == kind)
        .flat_map(|role| feet.entries(role, &generator.project))
        .collect();
    generator.add_entries(&arguments.profile, wanted)?;
    generator.add_surfaces(feet.surfaces());
    generator.finish()
}
