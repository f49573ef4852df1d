//! What a project's definitions name.

use std::ops::ControlFlow;

use foley_core::{
    Residency,
    definition::{ClipKind, Event, Pack, Profile, Source},
};

use crate::{Progress, Project};

fn of_event(event: &Event) -> impl Iterator<Item = (&str, Residency)> {
    event.clip.walk().filter_map(|(clip, _)| match &clip.kind {
        ClipKind::Sound(sound) => Some((sound.id.as_str(), sound.residency())),
        _ => None,
    })
}

fn of_pack(pack: &Pack) -> impl Iterator<Item = &str> {
    pack.layers.iter().flat_map(|layer| &layer.variations).map(|variation| variation.id.as_str())
}

fn of_profile(profile: &Profile) -> impl Iterator<Item = &Source> {
    profile.entries.iter().flat_map(|entry| &entry.variants).map(|variant| &variant.source)
}

impl Project {
    /// Decodes, on every core, the sounds that its definitions use. Starting an engine does this too.
    pub fn preload(&mut self) {
        self.preload_with(|_| ControlFlow::Continue(()));
    }

    /// Like [`preload`](Self::preload), and tells `watch` of each sound. If that breaks, the rest are left.
    pub fn preload_with(&mut self, watch: impl FnMut(Progress) -> ControlFlow<()> + Send) {
        let Self { events, packs, profiles, sounds, .. } = self;
        sounds.decoding = self.settings.decoding;
        let bare = profiles.iter().flat_map(|(_, profile)| of_profile(profile));
        let bare = bare.filter(|source| matches!(source, Source::Sound(_))).map(Source::name);
        let others = packs.iter().flat_map(|(_, pack)| of_pack(pack)).chain(bare);
        let in_events = events.iter().flat_map(|(_, event)| of_event(event));
        sounds.preload(others.map(|id| (id, Residency::Automatic)).chain(in_events), watch);
    }

    /// The files that the definition in the file at `path` names.
    pub(crate) fn needs(&self, path: &str) -> Vec<String> {
        let sound = |id: &str| self.sounds.find(id).ok().map(|path| format!("sounds/{path}"));
        let mut files = Vec::new();
        if let Some(set) = path.strip_prefix("sounds/") {
            files.extend(self.sounds.known_members(set).iter().filter_map(|id| sound(id)));
        } else if let Some(event) =
            self.events.name_at(path).and_then(|name| self.events.shared(name))
        {
            files.extend(of_event(event).filter_map(|(id, _)| sound(id)));
        } else if let Some(pack) = self.packs.name_at(path).and_then(|name| self.packs.shared(name))
        {
            files.extend(of_pack(pack).filter_map(sound));
        } else if let Some(profile) =
            self.profiles.name_at(path).and_then(|name| self.profiles.shared(name))
        {
            files.extend(profile.parent.iter().map(|parent| self.profiles.file(parent)));
            files.extend(of_profile(profile).filter_map(|source| match source {
                Source::Event(name) => Some(self.events.file(name)),
                Source::Pack(name) => Some(self.packs.file(name)),
                _ => sound(source.name()),
            }));
        }
        files
    }
}
