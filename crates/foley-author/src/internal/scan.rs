//! Reading a library of footsteps, and binding it to a profile.

use std::path::{Path, PathBuf};

use foley_assets::{
    Project,
    internal::{
        ProjectExt,
        scan::{FootstepClip, sound_files},
    },
};
use foley_core::{Problem, Problems};

use super::{ProjectLock, Step, failure};
use crate::generate::{Feet, Generator, roles};

fn resolved(library: &Path) -> Result<PathBuf, Problems> {
    library
        .canonicalize()
        .ok()
        .filter(|folder| folder.is_dir())
        .ok_or_else(|| failure(library, "no such folder"))
}

/// Each clip in `library` with its path there, and a warning for each file that is not read.
pub fn read_footsteps(library: &Path) -> Result<(Vec<(String, FootstepClip)>, Problems), Problems> {
    let folder = resolved(library)?;
    let (mut problems, mut rows) = (Problems::default(), Vec::new());
    for path in sound_files(&folder, &mut problems) {
        match read(&path, &folder) {
            Ok(clip) => rows.push((path, clip)),
            Err(cause) => {
                problems.push(Problem::warning("", format!("not read: {cause}")).in_file(&path))
            }
        }
    }
    Ok((rows, problems))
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

/// Adds the clips of `library` to a profile of the project that it lies in.
pub fn bind_footsteps(
    library: &Path,
    rows: &[(String, FootstepClip)],
    profile: &str,
    tell: &mut dyn FnMut(Step<'_>),
) -> Result<(), Problems> {
    let outside = || {
        failure(library, "not under a project's sounds/; put it there, or run `foley init` on it")
    };
    let root = Project::folder_of(library).ok_or_else(outside)?;
    let sounds = root.join("sounds").canonicalize().map_err(|_| outside())?;
    let prefix: String = resolved(library)?
        .strip_prefix(sounds)
        .map_err(|_| outside())?
        .iter()
        .map(|name| format!("{}/", name.to_string_lossy()))
        .collect();

    let lock = ProjectLock::take(&root)?;
    let (mut generator, mut feet) = (Generator::open(&root, &lock)?, Feet::default());
    for (path, clip) in rows {
        let path = format!("{prefix}{path}");
        let cause = generator.fault(&path).or_else(|| {
            (!feet.add(&path, clip)).then(|| format!("no id is for {:?}", clip.activity))
        });
        if let Some(cause) = cause {
            tell(Step::Warning(
                &Problem::warning("", format!("not bound: {cause}")).in_file(&path),
            ));
        }
    }
    let kind = if profile == "ai" { "ai" } else { "player" };
    let wanted = roles()
        .filter(|role| role.profile == kind)
        .flat_map(|role| feet.entries(role, &generator.project))
        .collect();
    generator.add_entries(profile, wanted)?;
    generator.add_surfaces(feet.surfaces());
    generator.finish(tell)
}
