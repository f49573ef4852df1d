//! `foley init`.

use std::{
    collections::BTreeMap,
    fs::File,
    path::{Path, PathBuf},
};

use foley::{
    Name, Problem, Problems, Project, ai,
    scan::{FootstepClip, sound_files},
};
use serde_json::json;

use crate::{
    generate::{Feet, Generator, PROFILES, Role, Wanted, roles, write_file},
    messages::{Failure, answer, note, tell},
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project, an empty folder, or a folder of sounds
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Prints what was bound, and what was not, as JSON
    #[arg(long)]
    json: bool,
}

/// What each sound is for.
#[derive(Default)]
struct Bindings {
    feet: Feet,
    others: BTreeMap<&'static str, Vec<String>>,
    bound: usize,
    unbound: Problems,
}

pub(crate) fn run(Arguments { folder, json }: &Arguments) -> Result<(), Failure> {
    let is_new = !folder.join("foley.json").exists();
    if is_new {
        write_file(&folder.join("foley.json"), &b"{ \"format\": 1 }\n"[..])?;
    }
    let mut generator = Generator::open(folder, Project::open(folder)?)?;
    generator.ledger.gathers |= is_new;
    gather(folder, &mut generator)?;

    let bindings = bind(folder, &generator);
    let mut silent = std::collections::BTreeSet::new();
    for profile in PROFILES {
        let wanted = roles()
            .filter(|role| role.profile == profile)
            .flat_map(|role| bindings.entries(role, &generator.project));
        let wanted: Vec<_> = wanted.collect();
        silent.extend(
            wanted.iter().filter(|it| it.sounds.is_empty()).map(|it| it.entry.event.clone()),
        );
        generator.add_entries(profile, wanted)?;
    }
    generator.add_surfaces(bindings.feet.surfaces());
    generator.finish()?;
    crate::schema::hook_up(folder)?;

    if *json {
        let unbound: Vec<_> = bindings
            .unbound
            .iter()
            .map(|it| json!({ "path": it.file, "reason": it.message }))
            .collect();
        answer(json!({ "bound": bindings.bound, "unbound": unbound, "idsWithNoFile": silent }));
        return Ok(());
    }
    tell(&bindings.unbound);
    if bindings.bound > 0 && !silent.is_empty() {
        note(format_args!("no file is named for: {}", Vec::from_iter(silent).join(", ")));
    }
    note(match (bindings.bound, bindings.unbound.len()) {
        (0, 0) => "put sound files under sounds/, and run this again".to_owned(),
        (bound, unbound) => format!("{bound} sounds bound, {unbound} not"),
    });
    Ok(())
}

/// Ids are paths under `sounds/`, so the files of a bare library are copied there. None is moved or replaced.
fn gather(folder: &Path, generator: &mut Generator) -> Result<(), Failure> {
    let sounds = folder.join("sounds");
    std::fs::create_dir_all(&sounds)
        .map_err(|error| Failure::in_file(&sounds, format!("cannot be made: {error}")))?;
    let mut problems = Problems::default();
    let is_inside = |path: &String| {
        path.split_once('/').is_some_and(|(top, _)| {
            folder.join(top).canonicalize().ok() == sounds.canonicalize().ok()
        })
    };
    let loose: Vec<_> =
        sound_files(folder, &mut problems).into_iter().filter(|path| !is_inside(path)).collect();
    generator.ledger.gathers &= !loose.is_empty();
    let mut copied = 0;
    for path in loose {
        if !generator.ledger.gathers {
            problems
                .push(Problem::warning("", "not bound: it is not under sounds/").in_file(&path));
        } else if generator.ledger.note_file(&format!("sounds/{path}"))
            && !sounds.join(&path).exists()
        {
            match File::open(folder.join(&path)) {
                Ok(file) => write_file(&sounds.join(&path), file).map(|()| copied += 1)?,
                Err(error) => problems
                    .push(Problem::warning("", format!("cannot be read: {error}")).in_file(&path)),
            }
        }
    }
    tell(&problems);
    if copied > 0 {
        note(format_args!(
            "copied {copied} sounds into sounds/; the originals are no longer needed here"
        ));
        generator.project = Project::open(folder)?;
    }
    Ok(())
}

fn bind(folder: &Path, generator: &Generator) -> Bindings {
    let mut bindings = Bindings::default();
    for path in sound_files(&folder.join("sounds"), &mut bindings.unbound) {
        let cause = generator
            .fault(&path)
            .or_else(|| (!bindings.add(&path)).then(|| "its name fits no id".to_owned()));
        bindings.bound += usize::from(cause.is_none());
        bindings.unbound.extend(cause.map(|cause| {
            Problem::warning("", format!("not bound: {cause}")).in_file(&format!("sounds/{path}"))
        }));
    }
    bindings
}

impl Bindings {
    fn add(&mut self, path: &str) -> bool {
        let is_players = Role::owner(path).is_none_or(|owner| owner == "player");
        let clip = FootstepClip::parse(path).ok().filter(|clip| clip.is_certain && is_players);
        if clip.is_some_and(|clip| self.feet.add(path, &clip)) {
            return true;
        }
        let Some(id) = Role::id_for(path) else { return false };
        if !self.feet.add_as(path, "", id) {
            self.others.entry(id.text()).or_default().push(path.to_owned());
        }
        true
    }

    fn entries(&self, role: Role, project: &Project) -> Vec<Wanted> {
        let own = |id: Name<'_>| self.others.get(id.text()).cloned();
        let has_own_feet = role.id == ai::ids::FOOTSTEP && own(role.id).is_some();
        let mut wanted = if has_own_feet { Vec::new() } else { self.feet.entries(role, project) };
        if wanted.first().is_none_or(|first| !first.entry.surface.is_empty()) {
            let sounds = own(role.id).unwrap_or_default();
            wanted.insert(
                0,
                Wanted { entry: role.entry(None, project), sounds, are_stand_ins: false },
            );
        }
        wanted
    }
}
