//! Profiles: the tables that turn requests into sounds.

use super::{Span, clip::check_weight};
use crate::{
    Gain, Metres, Pitch, Rolloff, Seconds, Unit,
    json::{Document, Form, Json, Members, Object},
    json_object, serde_document,
};

/// A table of entries.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// The profile whose entries follow this one's.
    pub parent: Option<String>,
    /// In order: of two that match equally well, the first wins.
    pub entries: Vec<Entry>,
}

json_object!(Profile { optional "parent" => parent, optional "entries" => entries });

impl Document for Profile {
    const FORMAT: u32 = 1;
}

serde_document!(Profile);

/// What to play for one event id, in one state, on one surface.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The event id.
    pub event: String,
    /// Tags that must all be set.
    pub when: Vec<String>,
    /// The surface that it is for; empty for any.
    pub surface: String,
    /// The bus; else an event variant's own, or the master.
    pub bus: Option<String>,
    /// Whether it is placed; else as an event variant says, or not.
    pub spatial: Option<bool>,
    /// Full level up to here.
    pub min_distance: Option<Metres>,
    /// Silent from here.
    pub max_distance: Option<Metres>,
    /// The fall in level between the two.
    pub rolloff: Option<Rolloff>,
    /// How long after a play it refuses another.
    pub cooldown: Seconds,
    /// How many of it one rig plays at once; 0 for any number.
    pub polyphony: u32,
    /// Whether it plays until stopped.
    pub looping: bool,
    /// A loop's fade, in and out.
    pub fade_time: Seconds,
    /// One is picked for each play.
    pub variants: Vec<Variant>,
    /// While it has no variants, it only marks a sound that is still to be found: any other match beats it.
    pub placeholder: bool,
}

json_object!(Entry {
    required "event" => event,
    optional "when" => when,
    optional "surface" => surface,
    optional "bus" => bus,
    optional "spatial" => spatial,
    optional "minDistance" => min_distance,
    optional "maxDistance" => max_distance,
    optional "rolloff" => rolloff,
    optional "cooldown" => cooldown,
    optional "polyphony" => polyphony,
    optional "loop" => looping,
    optional "fadeTime" => fade_time,
    optional "placeholder" => placeholder,
    required "variants" => variants,
} check Entry::check);

impl Entry {
    /// An entry for `event` in any state, on any surface.
    pub fn new(event: &str, variants: impl IntoIterator<Item = Variant>) -> Self {
        Self {
            event: event.to_owned(),
            variants: variants.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Whether it is a placeholder that has no variants yet.
    #[doc(hidden)]
    pub fn is_vacant(&self) -> bool {
        self.placeholder && self.variants.is_empty()
    }

    fn check(&self, object: &Object<'_>) {
        if object.is_sound() && self.variants.is_empty() && !self.placeholder {
            object.warn("variants", "this list is empty, so the entry wins and plays nothing");
        }
        if object.is_sound() && self.event.is_empty() {
            object.error("event", "the id is empty");
        }
        for (key, name) in [("event", &self.event), ("surface", &self.surface)] {
            if name.trim() != name {
                object.warn(
                    key,
                    format!("{name:?} has a space at one end, which a request must have too"),
                );
            }
        }
        if self.max_distance.is_some_and(|max| max <= self.min_distance.unwrap_or_default()) {
            object.error("maxDistance", "must be above minDistance");
        }
    }
}

/// What a variant plays, by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// A sound.
    Sound(String),
    /// A pack.
    Pack(String),
    /// An event.
    Event(String),
}

impl Source {
    /// `sound`, `pack` or `event`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Sound(_) => "sound",
            Self::Pack(_) => "pack",
            Self::Event(_) => "event",
        }
    }

    /// The name.
    pub fn name(&self) -> &str {
        let (Self::Sound(name) | Self::Pack(name) | Self::Event(name)) = self;
        name
    }
}

impl Default for Source {
    fn default() -> Self {
        Self::Sound(String::new())
    }
}

impl Members for Source {
    fn read_members(object: &Object<'_>) -> Self {
        let kind = object.kind("variant", &["sound", "pack", "event"]);
        let name = kind.and_then(|key| object.required(key)).unwrap_or_default();
        match kind {
            Some("pack") => Self::Pack(name),
            Some("event") => Self::Event(name),
            _ => Self::Sound(name),
        }
    }

    fn write_members(&self, members: &mut Vec<(String, Json)>) {
        members.push((self.kind().to_owned(), self.name().to_owned().write()));
    }
}

/// One thing that an entry can play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Variant {
    /// What it plays.
    pub source: Source,
    /// Its odds. If all of an entry's are 0, they are equal.
    pub weight: f32,
    /// Its volume; 0 counts as 1.
    pub volume: Gain,
    /// The range of its pitch; `[0, 0]` is no shift.
    pub pitch: Span<f32>,
}

impl Default for Variant {
    fn default() -> Self {
        Self::new(Source::default())
    }
}

json_object!(Variant {
    flat "" => source,
    optional "weight" => weight,
    optional "volume" => volume,
    optional "pitch" => pitch,
} check Variant::check);

impl Variant {
    /// Plays `source` as it is.
    pub fn new(source: Source) -> Self {
        Self { source, weight: 1.0, volume: Gain(1.0), pitch: Span::default() }
    }

    fn check(&self, object: &Object<'_>) {
        check_weight(Some(self.weight), object);
        if self.volume.0 == 0.0 {
            object.warn("volume", "0 counts as 1 here; remove the variant to silence it");
        }
        let valid = Pitch(self.pitch.min).is_valid() && Pitch(self.pitch.max).is_valid();
        if !valid && self.pitch != Span::default() {
            object.error("pitch", "a pitch is a factor from 1/64 to 64, where 1 is no shift");
        }
    }
}
