//! Making a project, or adding to one, from the names of its sound files.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use foley_assets::{
    Project,
    internal::scan::{FootstepClip, sound_files},
};
use foley_core::{Name, Problem, Problems, definition::Settings};
use foley_engine::ai;

use super::{ProjectLock, Step, gather::gather, schema_files::add_schemas, write_file};
use crate::generate::{Feet, Generator, Ledger, PROFILES, Role, Wanted, roles};

const NO_ID: &str = "not bound: its name fits no id";

/// Whether a sound that [`init`] did not bind has no fault but its name.
pub fn fits_no_id(unbound: &Problem) -> bool {
    unbound.message == NO_ID
}

/// What [`init`] found.
pub struct Initialised {
    /// How many sounds it bound to an id or an event.
    pub bound: usize,
    /// A warning for each that it did not.
    pub unbound: Problems,
    /// The ids that no file is named for.
    pub silent: BTreeSet<String>,
    /// The event that each family of takes plays as.
    pub events: BTreeSet<String>,
}

/// What each sound is for.
#[derive(Default)]
struct Bindings {
    feet: Feet,
    others: BTreeMap<&'static str, Vec<String>>,
    bound: usize,
    /// The playable sounds that fit no id.
    spare: Vec<String>,
    unbound: Problems,
}

/// Writes profiles for the binders, bound to the sounds under `folder`; events for the other families of
/// takes; and the schemas. After an interruption, another run finishes the job.
pub fn init(folder: &Path, tell: &mut dyn FnMut(Step<'_>)) -> Result<Initialised, Problems> {
    let lock = ProjectLock::take(folder)?;
    if !folder.join("foley.json").exists() {
        // Once there is a `foley.json`, only the ledger can tell a later run that this was a bare library.
        Ledger::begin_gathering(folder)?;
        let settings = format!("{{ \"format\": {} }}\n", Settings::LATEST_FORMAT);
        write_file(&folder.join("foley.json"), settings.as_bytes())?;
    }
    let mut generator = Generator::open(folder, &lock)?;
    gather(folder, &mut generator, tell)?;

    let mut bindings = bind(folder, &generator);
    let mut silent = BTreeSet::new();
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
    let (events, left) = generator.add_events(&bindings.spare)?;
    bindings.bound += bindings.spare.len() - left.len();
    bindings.unbound.extend(
        left.into_iter().map(|path| Problem::warning("", NO_ID).in_file(&format!("sounds/{path}"))),
    );
    let mut unbound = Vec::from_iter(bindings.unbound);
    unbound.sort_by(|a, b| a.file.cmp(&b.file));
    generator.finish(tell)?;
    add_schemas(folder, tell)?;

    Ok(Initialised {
        bound: bindings.bound,
        unbound: unbound.into_iter().collect(),
        silent,
        events,
    })
}

fn bind(folder: &Path, generator: &Generator) -> Bindings {
    let mut bindings = Bindings::default();
    for path in sound_files(&folder.join("sounds"), &mut bindings.unbound) {
        if let Some(cause) = generator.fault(&path) {
            bindings.unbound.push(
                Problem::warning("", format!("not bound: {cause}"))
                    .in_file(&format!("sounds/{path}")),
            );
        } else if bindings.add(&path) {
            bindings.bound += 1;
        } else {
            bindings.spare.push(path);
        }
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
