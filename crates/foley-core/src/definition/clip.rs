//! Clips: the nodes of an event.

use foley_json::internal::{Form, Object};

use super::{
    Amount, Blend, Fade, Fraction, Frames, LiveClip, Music, Noise, Offset, Pan, Random, Repeat,
    Semitones, Sequence, Span, Switch, Tone,
};
use crate::{Decibels, Gain, Hertz, Metres, Pitch, Seconds, limits};

/// One node of an event: what it plays, and how.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Clip {
    /// What it plays.
    #[form(flat)]
    pub kind: ClipKind,
    /// Scales everything in it.
    pub gain: Amount<Gain>,
    /// Works like tape speed: it also scales the rests, delays and waits in it, though not the fades.
    pub pitch: Amount<Pitch>,
    /// Raises or lowers everything in it, on top of `gain`.
    pub gain_db: Amount<Decibels>,
    /// Shifts its pitch, on top of `pitch`.
    pub semitones: Amount<Semitones>,
    /// Moves it left or right at constant power, unless it is placed. Nested ones add up.
    pub pan: Amount<Pan>,
    /// The odds that it plays when its turn comes. If it does not, it takes no time beyond its delay.
    #[form(default = Fraction(1.0).into())]
    pub chance: Amount<Fraction>,
    /// Gives each play of it a place of its own around the instance, or around the listener if the instance has none.
    pub scatter: Option<Scatter>,
    /// A wait before it starts.
    pub delay: Span<Seconds>,
    /// The cut-off of a low-pass filter of 12 dB an octave. Of nested ones, the stricter holds.
    pub low_pass: Option<Amount<Hertz>>,
    /// The cut-off of a high-pass filter of 12 dB an octave. Of nested ones, the stricter holds.
    pub high_pass: Option<Amount<Hertz>>,
    /// Its fade when it starts.
    pub fade_in: Option<Fade>,
    /// Its fade when its instance is stopped, or when a switch leaves it.
    pub fade_out: Option<Fade>,
    /// Whether it also fades out when the same rig plays the event again.
    pub fade_on_retrigger: bool,
    /// Its odds as a child of a `random` clip; else 1.
    #[form(min = 0, message = NEGATIVE_WEIGHT)]
    pub weight: Option<f32>,
    /// In music: the name of the stem that says when it is heard.
    pub stem: Option<String>,
}

pub(super) const NEGATIVE_WEIGHT: &str = "a weight cannot be negative";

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
            ClipKind::Sound(_)
            | ClipKind::Silence(_)
            | ClipKind::VaryingSilence(_)
            | ClipKind::Live(_)
            | ClipKind::Tone(_)
            | ClipKind::Noise(_)
            | ClipKind::Event(_) => Vec::new(),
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
            ClipKind::Music(music) => music.clips().collect(),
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
#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "clip")]
#[non_exhaustive]
pub enum ClipKind {
    /// A file, or a cut of it.
    #[form(flat)]
    Sound(SoundClip),
    /// One child, by chance.
    #[form(flat)]
    Random(Random),
    /// Children one after another.
    #[form(flat)]
    Sequence(Sequence),
    /// Plays all these clips at once.
    #[form(needs_items)]
    Layers(Vec<Clip>),
    /// The child for a parameter's value.
    #[form(flat)]
    Switch(Switch),
    /// Children cross-faded along a parameter.
    #[form(flat)]
    Blend(Blend),
    /// A child again and again.
    #[form(flat)]
    Repeat(Repeat),
    /// Rests for this long.
    #[form(or = VaryingSilence)]
    Silence(Span<Seconds>),
    /// A rest whose length follows a curve or a modulator.
    #[form(alternative)]
    VaryingSilence(Amount<Seconds>),
    /// Plays the clip of the event with this name, under the settings of the event that includes it.
    Event(String),
    /// Pieces of music, and the rules for moving between them.
    #[form(flat)]
    Music(Music),
    /// Samples that the game pushes or generates.
    #[form(flat)]
    Live(LiveClip),
    /// A built-in tone.
    #[form(flat)]
    Tone(Tone),
    /// Built-in noise.
    #[form(flat)]
    Noise(Noise),
}

impl Default for ClipKind {
    fn default() -> Self {
        Self::Silence(Span::default())
    }
}

/// A file, or a cut of it.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(check = Self::check)]
#[non_exhaustive]
pub struct SoundClip {
    /// Plays the sound, playlist or pool with this id.
    #[form(key = "sound", required)]
    pub id: String,
    /// The part of the file that plays.
    pub cut: Option<Cut>,
    /// Whether the loop region repeats until the instance is stopped.
    #[form(key = "loop")]
    pub looping: bool,
    /// Where the loop region starts; else at the cut's start, or where the file says.
    #[form(or = loop_start_frame)]
    pub loop_start: Option<Seconds>,
    /// The same in frames, in place of that.
    #[form(alternative)]
    pub loop_start_frame: Option<Frames>,
    /// Where the loop region ends; else at the cut's end, or where the file says.
    #[form(or = loop_end_frame)]
    pub loop_end: Option<Seconds>,
    /// The same in frames, in place of that.
    #[form(alternative)]
    pub loop_end_frame: Option<Frames>,
    /// How much of the loop region's end is cross-faded into its start. Each lap is that much shorter.
    #[form(or = loop_fade_frames)]
    pub loop_fade: Seconds,
    /// The same in frames, in place of that.
    #[form(alternative)]
    pub loop_fade_frames: Option<Frames>,
    /// Whether it plays backwards. Its cut, loop region and markers are still places in the file.
    pub reverse: bool,
    /// How far in each play starts. In a loop it wraps around.
    pub offset: Offset,
    /// Whether it is read from disk while it plays; else only a long sound is.
    pub stream: Option<bool>,
    /// Moments in the file, which are reported on each lap.
    #[form(most = limits::MARKERS)]
    pub markers: Vec<Marker>,
}

impl SoundClip {
    /// The whole of the sound `id`, once.
    pub fn new(id: &str) -> Self {
        Self { id: id.to_owned(), ..Self::default() }
    }

    fn check(&self, object: &Object<'_>) {
        if !self.looping && (object.has("loopStart") || object.has("loopEnd")) {
            object.warn("", "loopStart and loopEnd do nothing without \"loop\": true");
        }
        if !self.looping && object.has("loopFade") {
            object.warn("loopFade", "cross-fades do nothing without \"loop\": true");
        }
    }
}

/// A part of a file.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Cut {
    /// Where it starts; else at the file's start.
    #[form(or = start_frame)]
    pub start: Option<Seconds>,
    /// The same in frames, in place of that.
    #[form(alternative)]
    pub start_frame: Option<Frames>,
    /// Where it ends; else, or if that is sooner, at the file's end.
    #[form(or = end_frame)]
    pub end: Option<Seconds>,
    /// The same in frames, in place of that.
    #[form(alternative)]
    pub end_frame: Option<Frames>,
}

impl Cut {
    /// From `start` to `end`.
    pub const fn new(start: Seconds, end: Seconds) -> Self {
        Self { start: Some(start), end: Some(end), start_frame: None, end_frame: None }
    }
}

/// A named moment that is reported to the game.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Marker {
    /// What the game is told.
    #[form(required)]
    pub name: String,
    /// When it is passed. Only a sound's can be in frames.
    #[form(required, or = at_frame)]
    pub at: Seconds,
    /// The same in frames, in place of that.
    #[form(alternative)]
    pub at_frame: Option<Frames>,
}

/// Where the plays of a clip are placed.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Scatter {
    /// How far away each play is, in any level direction.
    #[form(required)]
    pub radius: Span<Metres>,
    /// How many metres higher it is.
    pub height: Span<f32>,
}
