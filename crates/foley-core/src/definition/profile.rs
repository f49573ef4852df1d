//! Profiles: the tables that turn requests into sounds.

use foley_json::internal::{Form, Numbers, Object, Shape};

use super::{Span, clip::NEGATIVE_WEIGHT};
use crate::{Gain, Metres, Pitch, Rolloff, Seconds, Unit};

/// A table of entries.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(format = 1)]
#[non_exhaustive]
pub struct Profile {
    /// The profile whose entries follow this one's.
    pub parent: Option<String>,
    /// What it answers. Of two that match equally well, the first wins.
    pub entries: Vec<Entry>,
}

/// What to play for one event id, in one state, on one surface.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(check = Self::check)]
#[non_exhaustive]
pub struct Entry {
    /// The id that it answers.
    #[form(required)]
    pub event: String,
    /// Tags that must all be set.
    pub when: Vec<String>,
    /// The surface that it is for; else any.
    pub surface: String,
    /// Its bus; else an event variant's own, or the master. An unknown one is a warning, and plays
    /// through the master.
    pub bus: Option<String>,
    /// Whether it is panned and attenuated; else as an event variant says, or not.
    pub spatial: Option<bool>,
    /// It has its full level up to here; else as an event variant says, or 1.
    pub min_distance: Option<Metres>,
    /// It is silent from here; else as an event variant says, or 50.
    pub max_distance: Option<Metres>,
    /// How its level falls between the two; else as an event variant says, or `logarithmic`.
    pub rolloff: Option<Rolloff>,
    /// How long after a play its rig is refused another.
    pub cooldown: Seconds,
    /// How many of it one rig plays at once; 0 for any number. A place comes free when its sound is
    /// stopped, or at the update after it ends.
    pub polyphony: u32,
    /// Whether it plays until stopped.
    #[form(key = "loop")]
    pub looping: bool,
    /// A loop's fade, in and out.
    pub fade_time: Seconds,
    /// How many of a rig's latest picks are left out, as far as another variant remains; else 1, or 0 in format 1 of `foley.json`.
    pub avoid_last: Option<u32>,
    /// Lets it have no variants, to mark a sound that is still to be found. Any other match then beats it.
    pub placeholder: bool,
    /// One of these is picked for each play.
    #[form(required)]
    pub variants: Vec<Variant>,
}

impl Entry {
    /// An entry for `event` in any state, on any surface.
    pub fn new(event: &str, variants: impl IntoIterator<Item = Variant>) -> Self {
        Self {
            event: event.to_owned(),
            variants: variants.into_iter().collect(),
            ..Self::default()
        }
    }

    fn check(&self, object: &Object<'_>) {
        if object.is_valid() && self.variants.is_empty() && !self.placeholder {
            object.warn("variants", "this list is empty, so the entry wins and plays nothing");
        }
        if object.is_valid() && self.event.is_empty() {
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
#[derive(Clone, Debug, PartialEq, Eq, Hash, Form)]
#[form(name = "variant")]
#[non_exhaustive]
pub enum Source {
    /// Plays this sound, playlist or pool.
    Sound(String),
    /// Plays this pack.
    Pack(String),
    /// Plays this event.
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

/// One thing that an entry can play.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(check = Self::check)]
#[non_exhaustive]
pub struct Variant {
    /// What it plays.
    #[form(flat)]
    pub source: Source,
    /// Its odds. If all of an entry's are 0, they count as equal.
    #[form(default = 1.0, min = 0, message = NEGATIVE_WEIGHT)]
    pub weight: f32,
    /// Its volume. 0 counts as 1, with a warning.
    pub volume: Gain,
    /// Its pitch, drawn on each play. 0 or `[0, 0]` is no shift.
    #[form(shape = Self::pitch_shape)]
    pub pitch: Span<f32>,
}

impl Variant {
    /// Plays `source` as it is.
    pub fn new(source: Source) -> Self {
        Self { source, ..Self::default() }
    }

    fn pitch_shape() -> Shape {
        let zero = Shape::Number(Numbers::real(0.0..=0.0));
        Shape::Either(vec![
            Span::<Pitch>::shape(),
            zero.clone(),
            Shape::Tuple("range", vec![zero; 2]),
        ])
    }

    fn check(&self, object: &Object<'_>) {
        if self.volume.0 == 0.0 {
            object.warn("volume", "0 counts as 1 here; remove the variant to silence it");
        }
        let valid = Pitch(self.pitch.min).is_valid() && Pitch(self.pitch.max).is_valid();
        if !valid && self.pitch != Span::default() {
            object.error("pitch", "a pitch is a factor from 1/64 to 64, where 1 is no shift");
        }
    }
}
