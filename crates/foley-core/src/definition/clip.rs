//! Clips: the nodes of an event.

use super::{Amount, Blend, Fade, Random, Repeat, Sequence, Span, Switch};
use crate::{
    Gain, Hertz, Pitch, Residency, Seconds,
    json::{Form, Json, Members, Object},
    json_object, limits,
};

/// One node of an event: what it plays, and how.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// What it plays.
    pub kind: ClipKind,
    /// Scales everything in it.
    pub gain: Amount<Gain>,
    /// Speeds up everything in it, rests and waits included.
    pub pitch: Amount<Pitch>,
    /// A wait before it starts.
    pub delay: Span<Seconds>,
    /// The cut-off of a low-pass filter on everything in it.
    pub low_pass: Option<Amount<Hertz>>,
    /// The cut-off of a high-pass filter on everything in it.
    pub high_pass: Option<Amount<Hertz>>,
    /// When it starts.
    pub fade_in: Option<Fade>,
    /// When its instance is stopped.
    pub fade_out: Option<Fade>,
    /// Whether it also takes its `fade_out` when the same rig plays the event again.
    pub fade_on_retrigger: bool,
    /// Its odds as a child of a `random` clip; 1 if unset.
    pub weight: Option<f32>,
}

json_object!(Clip {
    flat "" => kind,
    optional "gain" => gain,
    optional "pitch" => pitch,
    optional "delay" => delay,
    optional "lowPass" => low_pass,
    optional "highPass" => high_pass,
    optional "fadeIn" => fade_in,
    optional "fadeOut" => fade_out,
    optional "fadeOnRetrigger" => fade_on_retrigger,
    optional "weight" => weight,
} check |clip: &Clip, object: &Object<'_>| check_weight(clip.weight, object));

pub(super) fn check_weight(weight: Option<f32>, object: &Object<'_>) {
    if weight.is_some_and(|weight| weight < 0.0) {
        object.error("weight", "a weight cannot be negative");
    }
}

impl Clip {
    /// A clip that plays `kind` as it is.
    pub fn new(kind: ClipKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Plays the sound `id` once.
    pub fn sound(id: &str) -> Self {
        Self::new(ClipKind::Sound(SoundClip::new(id)))
    }

    /// Loops the sound `id`.
    pub fn looped(id: &str) -> Self {
        Self::new(ClipKind::Sound(SoundClip { looping: true, ..SoundClip::new(id) }))
    }

    /// The clips directly inside it.
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            ClipKind::Sound(_) | ClipKind::Silence(_) => Vec::new(),
            ClipKind::Layers(children)
            | ClipKind::Random(Random { children, .. })
            | ClipKind::Sequence(Sequence { children, .. }) => children.iter().collect(),
            ClipKind::Switch(switch) => switch
                .cases
                .iter()
                .flat_map(|case| [&case.clip].into_iter().chain(&case.stinger))
                .collect(),
            ClipKind::Blend(blend) => blend.children.iter().map(|child| &child.clip).collect(),
            ClipKind::Repeat(repeat) => vec![&repeat.child],
        }
    }

    /// It and every clip inside it, each with its depth from 1. Uses no recursion.
    pub fn walk(&self) -> impl Iterator<Item = (&Self, usize)> {
        let mut waiting = vec![(self, 1)];
        std::iter::from_fn(move || {
            let (clip, depth) = waiting.pop()?;
            waiting.extend(clip.children().into_iter().rev().map(|child| (child, depth + 1)));
            Some((clip, depth))
        })
    }
}

/// What a clip plays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClipKind {
    /// A file, or a cut of it.
    Sound(SoundClip),
    /// One child, by chance.
    Random(Random),
    /// Children one after another.
    Sequence(Sequence),
    /// All children together.
    Layers(Vec<Clip>),
    /// The child for a parameter's value.
    Switch(Switch),
    /// Children cross-faded along a parameter.
    Blend(Blend),
    /// A child again and again.
    Repeat(Repeat),
    /// A rest.
    Silence(Span<Seconds>),
}

impl Default for ClipKind {
    fn default() -> Self {
        Self::Silence(Span::default())
    }
}

impl Members for ClipKind {
    fn read_members(object: &Object<'_>) -> Self {
        const KEYS: &[&str] =
            &["sound", "random", "sequence", "layers", "switch", "blend", "repeat", "silence"];
        match object.kind("clip", KEYS) {
            Some("sound") => Self::Sound(Members::read_members(object)),
            Some("random") => Self::Random(Members::read_members(object)),
            Some("sequence") => Self::Sequence(Members::read_members(object)),
            Some("switch") => Self::Switch(Members::read_members(object)),
            Some("blend") => Self::Blend(Members::read_members(object)),
            Some("repeat") => Self::Repeat(Members::read_members(object)),
            Some("layers") => {
                object.needs_items("layers");
                Self::Layers(object.required("layers").unwrap_or_default())
            }
            _ => Self::Silence(object.optional("silence").unwrap_or_default()),
        }
    }

    fn write_members(&self, members: &mut Vec<(String, Json)>) {
        match self {
            Self::Sound(sound) => sound.write_members(members),
            Self::Random(random) => random.write_members(members),
            Self::Sequence(sequence) => sequence.write_members(members),
            Self::Switch(switch) => switch.write_members(members),
            Self::Blend(blend) => blend.write_members(members),
            Self::Repeat(repeat) => repeat.write_members(members),
            Self::Layers(children) => members.push(("layers".into(), children.write())),
            Self::Silence(length) => members.push(("silence".into(), length.write())),
        }
    }
}

/// A file, or a cut of it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SoundClip {
    /// The sound's id.
    pub id: String,
    /// The part that plays.
    pub cut: Option<Cut>,
    /// Whether the loop region repeats until the instance is stopped.
    pub looping: bool,
    /// Where the loop region starts: else at the cut's start, or where the file says.
    pub loop_start: Option<Seconds>,
    /// Where the loop region ends: else at the cut's end, or where the file says.
    pub loop_end: Option<Seconds>,
    /// Whether it is streamed. If unset, long sounds are.
    pub stream: Option<bool>,
    /// Points in the file, reported each time they are passed.
    pub markers: Vec<Marker>,
}

json_object!(SoundClip {
    required "sound" => id,
    optional "cut" => cut,
    optional "loop" => looping,
    optional "loopStart" => loop_start,
    optional "loopEnd" => loop_end,
    optional "stream" => stream,
    optional "markers" => markers,
} check SoundClip::check);

impl SoundClip {
    /// The whole of the sound `id`, once.
    pub fn new(id: &str) -> Self {
        Self { id: id.to_owned(), ..Self::default() }
    }

    /// Where its samples are kept.
    #[doc(hidden)]
    pub fn residency(&self) -> Residency {
        match self.stream {
            None => Residency::Automatic,
            Some(true) => Residency::Streamed,
            Some(false) => Residency::Memory,
        }
    }

    fn check(&self, object: &Object<'_>) {
        object.limit("markers", self.markers.len(), limits::MARKERS);
        if !self.looping && (self.loop_start.is_some() || self.loop_end.is_some()) {
            object.warn("", "loopStart and loopEnd do nothing without \"loop\": true");
        }
    }
}

/// A part of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Cut {
    /// Where it starts; else at the file's start.
    pub start: Option<Seconds>,
    /// Where it ends; else, or if that is sooner, at the file's end.
    pub end: Option<Seconds>,
}

json_object!(Cut { optional "start" => start, optional "end" => end });

impl Cut {
    /// From `start` to `end`.
    pub const fn new(start: Seconds, end: Seconds) -> Self {
        Self { start: Some(start), end: Some(end) }
    }
}

/// A named moment that is reported to the game.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// What the game is told.
    pub name: String,
    /// When.
    pub at: Seconds,
}

json_object!(Marker { required "name" => name, required "at" => at });
