//! From footstep clips to surface-tagged entries.

use std::collections::{BTreeMap, BTreeSet};

use foley_assets::{Project, internal::scan::FootstepClip};
use foley_core::Name;
use foley_engine::{ai, player::ids};

use super::{Role, Wanted};

/// Where a surface has no entry, the first of these that the library has stands in.
const PLAINEST: [&str; 6] = ["default", "concrete", "stone", "dirt", "rock", "wood"];

/// Clips by surface, which is empty for none, and then by id.
#[derive(Default)]
pub(crate) struct Feet(BTreeMap<String, BTreeMap<&'static str, Vec<String>>>);

impl Feet {
    /// Files a clip. Returns whether any id is for its activity.
    pub fn add(&mut self, path: &str, clip: &FootstepClip) -> bool {
        let is_landing = clip
            .modifier
            .as_ref()
            .is_some_and(|words| words.split('_').any(|word| word == "land" || word == "end"));
        let id = match clip.activity.as_str() {
            "walk" => ids::FOOTSTEP,
            "run" | "sprint" | "jog" => ids::FOOTSTEP_RUN,
            "crouch" | "sneak" => ids::FOOTSTEP_CROUCH,
            "jump" if !is_landing => ids::JUMP,
            "jump" | "land" => ids::LAND,
            _ => return false,
        };
        self.add_as(path, clip.surface.as_deref().unwrap_or_default(), id);
        true
    }

    /// Files a clip under `id`. Returns whether that is an id of the feet.
    pub fn add_as(&mut self, path: &str, surface: &str, id: Name<'static>) -> bool {
        let id = if id == ids::FOOTSTEP_WALK { ids::FOOTSTEP } else { id };
        let is_for_feet =
            [ids::FOOTSTEP, ids::FOOTSTEP_RUN, ids::FOOTSTEP_CROUCH, ids::JUMP, ids::LAND]
                .contains(&id);
        if is_for_feet {
            self.0
                .entry(surface.to_owned())
                .or_default()
                .entry(id.text())
                .or_default()
                .push(path.to_owned());
        }
        is_for_feet
    }

    pub fn surfaces(&self) -> BTreeSet<String> {
        self.0.keys().filter(|surface| !surface.is_empty()).cloned().collect()
    }

    fn clips(&self, surface: &str, id: Name<'_>) -> Option<&Vec<String>> {
        self.0.get(surface)?.get(id.text())
    }

    fn any_steps(&self, surface: &str) -> Option<&Vec<String>> {
        [ids::FOOTSTEP, ids::FOOTSTEP_RUN, ids::FOOTSTEP_CROUCH]
            .into_iter()
            .find_map(|id| self.clips(surface, id))
    }

    fn stand_ins(&self, surface: &str, id: Name<'_>) -> Option<&Vec<String>> {
        let has_plain = self.clips("", id).is_some();
        match (surface, id) {
            ("", ids::FOOTSTEP | ids::LAND | ids::JUMP) => {
                let mut surfaces =
                    [""].into_iter().chain(PLAINEST).chain(self.0.keys().map(String::as_str));
                surfaces.find_map(|surface| {
                    self.clips(surface, id)
                        .or_else(|| self.any_steps(surface).filter(|_| id != ids::JUMP))
                })
            }
            ("", _) => None,
            (_, ids::FOOTSTEP) => self.any_steps(surface),
            (_, ids::LAND) if !has_plain => self.any_steps(surface),
            // A narrower id beats a surface, so a gait that has plain clips needs an entry for each one.
            (_, ids::FOOTSTEP_RUN | ids::FOOTSTEP_CROUCH) if has_plain => self.any_steps(surface),
            _ => None,
        }
    }

    /// The entries for `role` that it has sounds for: with no surface, and then for each.
    pub fn entries(&self, role: Role, project: &Project) -> Vec<Wanted> {
        let id = if role.id == ai::ids::FOOTSTEP { ids::FOOTSTEP } else { role.id };
        let surfaces = [String::new()].into_iter().chain(self.surfaces());
        let wanted = surfaces.filter_map(|surface| {
            let own = self.clips(&surface, id);
            let sounds = own.or_else(|| self.stand_ins(&surface, id))?.clone();
            Some(Wanted {
                entry: role.entry(Some(&surface), project),
                sounds,
                are_stand_ins: own.is_none() || id != role.id,
            })
        });
        wanted.collect()
    }
}
