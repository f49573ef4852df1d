//! What a project's definitions name.

use std::{collections::BTreeSet, ops::ControlFlow, sync::Arc};

use foley_core::{
    Residency,
    definition::{BusEffect, ClipKind, Event, Pack, Profile, Source},
    internal::{EventExt, SoundClipExt},
};

use crate::{
    Progress, Project, SoundStore,
    definitions::key,
    internal::{DefinitionsExt, Policy, SoundStoreExt},
    sounds::file_of,
};

fn of_event(event: &Event) -> impl Iterator<Item = (&str, Residency)> {
    event.clip.walk().filter_map(|(clip, _)| match &clip.kind {
        ClipKind::Sound(sound) => Some((sound.id.as_str(), sound.residency())),
        _ => None,
    })
}

pub(crate) fn impulses(effects: &[BusEffect]) -> impl Iterator<Item = &str> {
    effects.iter().filter_map(|effect| effect.impulse.as_deref())
}

fn of_pack(pack: &Pack) -> impl Iterator<Item = &str> {
    pack.layers.iter().flat_map(|layer| &layer.variations).map(|variation| variation.id.as_str())
}

fn of_profile(profile: &Profile) -> impl Iterator<Item = &Source> {
    profile.entries.iter().flat_map(|entry| &entry.variants).map(|variant| &variant.source)
}

impl Project {
    /// Decodes, on every core, the sounds that its definitions use. Starting an engine does this too. Under a
    /// memory budget, it only opens them.
    pub fn preload(&mut self) {
        self.preload_with(|_| ControlFlow::Continue(()));
    }

    /// Like [`preload`](Self::preload), and tells `watch` of each sound. If that breaks, the rest are left.
    pub fn preload_with(&mut self, watch: impl FnMut(Progress) -> ControlFlow<()> + Send) {
        self.preload_under(Policy::of(&self.settings).into(), watch);
    }

    pub(crate) fn preload_under(
        &mut self,
        policy: Arc<Policy>,
        watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
    ) {
        self.with_uses(|sounds, uses| {
            sounds.set_policy(policy);
            sounds.preload(uses, watch);
        });
    }

    /// Gives `work` its sounds, and each use of one.
    pub(crate) fn with_uses<T>(
        &mut self,
        work: impl FnOnce(&mut SoundStore, &mut dyn Iterator<Item = (&str, Residency)>) -> T,
    ) -> T {
        let mut sounds = std::mem::take(&mut self.sounds);
        let outcome = work(&mut sounds, &mut self.sound_uses());
        self.sounds = sounds;
        outcome
    }

    /// The id of each sound, playlist or pool that a definition names, and how that wants it kept.
    pub(crate) fn sound_uses(&self) -> impl Iterator<Item = (&str, Residency)> {
        let bare = self.profiles.iter().flat_map(|(_, profile)| of_profile(profile));
        let bare = bare.filter(|source| matches!(source, Source::Sound(_))).map(Source::name);
        let others = self.packs.iter().flat_map(|(_, pack)| of_pack(pack)).chain(bare);
        others
            .map(|id| (id, Residency::Automatic))
            .chain(self.events.iter().flat_map(|(_, event)| of_event(event)))
    }

    /// The file of the event or the pack called `name`, or else that of the sound.
    pub(crate) fn file_named(&self, name: &str) -> Option<String> {
        if self.events.contains(name) {
            Some(self.events.file(&key(name)))
        } else if self.packs.contains(name) {
            Some(self.packs.file(&key(name)))
        } else {
            self.sounds.find(name).ok().map(file_of)
        }
    }

    /// The file of each impulse response that the buses of `foley.json` have.
    pub(crate) fn impulses_of_buses(&self) -> impl Iterator<Item = String> {
        let ids = self.settings.mixer.buses.iter().flat_map(|bus| impulses(&bus.effects));
        ids.filter_map(|id| self.sounds.find(id).ok().map(file_of))
    }

    /// The file of each line that has one.
    pub(crate) fn recordings_of_lines(&self) -> impl Iterator<Item = String> {
        self.tables.lines.iter().filter_map(|line| self.file_named(&line.id))
    }

    /// These files, and all that they name, however indirectly.
    pub(crate) fn with_dependencies(&self, mut waiting: Vec<String>) -> BTreeSet<String> {
        let mut all = BTreeSet::new();
        while let Some(path) = waiting.pop() {
            if !all.contains(&path) {
                waiting.extend(self.dependencies(&path));
                all.insert(path);
            }
        }
        all
    }

    /// The files that the definition in the file at `path` names.
    pub(crate) fn dependencies(&self, path: &str) -> Vec<String> {
        let sound = |id: &str| self.sounds.find(id).ok().map(file_of);
        let mut files = Vec::new();
        if let Some(set) = path.strip_prefix("sounds/") {
            files.extend(self.sounds.known_members(set).iter().filter_map(|id| sound(id)));
        } else if let Some(event) =
            self.events.name_at(path).and_then(|name| self.events.shared(name))
        {
            files.extend(of_event(event).filter_map(|(id, _)| sound(id)));
            files.extend(impulses(&event.effects).filter_map(sound));
            files.extend(event.other_events().into_iter().map(|name| self.events.file(&key(name))));
        } else if let Some(pack) = self.packs.name_at(path).and_then(|name| self.packs.shared(name))
        {
            files.extend(of_pack(pack).filter_map(sound));
        } else if let Some(profile) =
            self.profiles.name_at(path).and_then(|name| self.profiles.shared(name))
        {
            files.extend(profile.parent.iter().map(|parent| self.profiles.file(&key(parent))));
            files.extend(of_profile(profile).filter_map(|source| match source {
                Source::Event(name) => Some(self.events.file(&key(name))),
                Source::Pack(name) => Some(self.packs.file(&key(name))),
                _ => sound(source.name()),
            }));
        }
        files
    }
}
