//! The parts of a clip graph.

mod control;
mod metre;
mod rules;
mod score;

use std::{ops::Range, sync::Arc};

use crate::{
    Attenuation, Gain, Metres, NameHash, ParameterId, Seconds, Signal, Sound,
    definition::{Cone, Fade, FadeCurve, Scatter, Span, StealMode, SwitchSync, Tempo, WaitFrom},
    graph::ChoiceRule,
};

pub use control::{Control, Factor, Input, Polyline, Scale, Smoothing};
pub use metre::{BarAndBeat, Metre};
pub use rules::{ActionPlan, EffectPlan, Limit};
pub use score::{PiecePlan, RulePlan, Score, SegmentPlan, StemPlan, StingerPlan};

/// A node's place in [`Graph::nodes`].
pub type NodeIndex = usize;

/// What a [`ClipGraph`](crate::graph::ClipGraph) holds.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Graph {
    /// Children come before their parents, so the root is last.
    pub nodes: Vec<Node>,
    /// What each [`NodeKind::Choice`] picks by.
    pub choices: Vec<Choice>,
    /// What each [`NodeKind::Music`] plays.
    pub scores: Vec<Score>,
    /// The names of their stingers.
    pub stingers: Vec<Arc<str>>,
    /// The parameters that it reads.
    pub parameters: Vec<(ParameterId, Smoothing)>,
    /// The names of the buses whose levels it reads.
    pub levels: Vec<NameHash>,
    /// What else it reads.
    pub reads: Reads,
    /// The names of the parameters that its switches follow.
    pub switches: Vec<String>,
    /// Each case of its switches: its place in its list, and its label.
    pub cases: Vec<(usize, Option<String>)>,
    /// The events that it includes, each with the hash of its content when it was compiled.
    pub included: Vec<(String, NameHash)>,
    /// The name of its event, if it has one.
    pub name: Option<NameHash>,
    /// Its caption.
    pub caption: Option<Arc<str>>,
    /// Each instance's own effects.
    #[cfg_attr(feature = "replica", borsh(skip))]
    pub effects: Vec<EffectPlan>,
    /// What it does as it starts.
    pub on_start: Vec<ActionPlan>,
    /// What it does when its clips are over.
    pub on_end: Vec<ActionPlan>,
    /// How long after one start another is refused.
    pub cooldown: Seconds,
    /// What a play does if its sounds have yet to be loaded.
    pub while_loading: crate::definition::WhileLoading,
    /// How many one owner plays at once, and which makes way.
    pub owner_limit: Option<(u32, StealMode)>,
    /// The name of the group that it shares a limit with, and that limit.
    pub group: Option<(NameHash, (u32, StealMode))>,
    /// If it scatters: how far a play can be from the instance, and how one is attenuated around a listener.
    pub scatter: Option<(Metres, Attenuation)>,
    /// The playlists and pools that it names, as they were when it was compiled.
    #[cfg_attr(feature = "replica", borsh(skip))]
    pub sets: Vec<(String, crate::SoundSet)>,
    /// The names of all its markers.
    pub marker_names: Vec<Arc<str>>,
    /// Markers on the instance's own timeline.
    pub markers: Vec<Mark>,
    /// Its beat, unless it has scores.
    pub tempo: Option<Tempo>,
    /// The name of its bus.
    pub bus: Option<NameHash>,
    /// Its sends.
    pub sends: Vec<Tap>,
    /// How it is attenuated, if it is placed.
    pub attenuation: Option<Attenuation>,
    /// How wide it is, if it is ever more than a point.
    pub spread: Option<Control>,
    /// Its gain to the low-frequency channel.
    pub subwoofer: f32,
    /// Whether any of its sounds has more than two channels.
    pub has_beds: bool,
    /// Its cone.
    pub cone: Option<Cone>,
    /// The strength of its Doppler shift.
    pub doppler: f32,
    /// The strength of the air's absorption.
    pub air_absorption: f32,
    /// How many of its bucket play at once, and which makes way.
    pub limit: Option<(u32, StealMode)>,
    /// The same for all graphs of equal events.
    pub bucket: NameHash,
    /// Under this gain a voice is virtual; with `None`, only at zero.
    pub threshold: Option<Gain>,
    /// Higher numbers keep their voices.
    pub priority: i32,
    /// The fewest source frames a second that any of its sounds is read at, if it has sounds.
    pub slowest_read: Option<f64>,
}

impl Graph {
    /// Whether it has beats for others to follow.
    pub fn has_beat(&self) -> bool {
        self.tempo.is_some() || !self.scores.is_empty()
    }

    /// How far from a placed instance it can be heard.
    #[inline]
    pub fn reach(&self) -> Option<Metres> {
        let scattered = self.scatter.as_ref().map_or(0.0, |(farthest, _)| farthest.0);
        self.attenuation.as_ref().map(|law| Metres(law.max.0 + scattered))
    }
}

/// Which of the costlier inputs a graph reads.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Reads {
    /// The age past which nothing that reads the age changes.
    pub age_until: Option<f32>,
    /// Its speed.
    pub speed: bool,
    /// Its angle or its height.
    pub bearing: bool,
    /// Whether a move can change more than the instance's one set of routes.
    pub is_varied: bool,
}

/// What few clips have. It is kept apart, so that the rest pay nothing for it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Extras {
    /// More factors on its gain.
    pub gains: Vec<Factor>,
    /// More factors on its speed.
    pub pitches: Vec<Factor>,
    /// From −1 to 1.
    pub pan: Option<Control>,
    /// The odds that it plays.
    pub chance: Option<Control>,
    /// Where it is placed.
    pub scatter: Option<Scatter>,
    /// The seconds of a rest, or of a series's wait, if they vary. The node's own span is then their bounds.
    pub length: Option<Control>,
    /// How long its envelopes take to release.
    pub release: Seconds,
}

/// A compiled clip.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Node {
    /// What it plays.
    pub kind: NodeKind,
    /// A linear gain. A wave is among the extras instead.
    pub gain: Control,
    /// A factor on speed, likewise.
    pub pitch: Control,
    /// A wait before it starts.
    pub delay: Span<Seconds>,
    /// A cut-off, in octaves above 1 Hz.
    pub low_pass: Option<Control>,
    /// A cut-off, in octaves above 1 Hz.
    pub high_pass: Option<Control>,
    /// When it starts.
    pub fade_in: Option<Fade>,
    /// When it is stopped.
    pub fade_out: Option<Fade>,
    /// Whether a retrigger starts `fade_out`.
    pub fade_on_retrigger: bool,
    /// Whether it can play until stopped.
    pub endless: bool,
    /// Whether it is the child of a repeat that does not wait for its end.
    pub may_overlap: bool,
    /// Its rarer keys.
    pub extras: Option<Box<Extras>>,
}

impl Node {
    /// Plays `kind` as it is.
    pub fn new(kind: NodeKind) -> Self {
        Self {
            kind,
            gain: Control::Span(1.0.into()),
            pitch: Control::Span(1.0.into()),
            delay: Span::default(),
            low_pass: None,
            high_pass: None,
            fade_in: None,
            fade_out: None,
            fade_on_retrigger: false,
            endless: false,
            may_overlap: false,
            extras: None,
        }
    }

    /// The least and the greatest that its pitch can be.
    pub fn pitch_bounds(&self) -> [f64; 2] {
        let own = self.pitch.bounds();
        self.extras
            .iter()
            .flat_map(|extras| &extras.pitches)
            .fold([own.min, own.max], |[min, max], factor| {
                let bounds = factor.control.bounds();
                [min * factor.of(bounds.min), max * factor.of(bounds.max)]
            })
            .map(f64::from)
    }
}

/// What a node plays.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum NodeKind {
    /// Part of a sound.
    Sound(Leaf),
    /// A rest.
    Silence(Span<Seconds>),
    /// One of the children, as [`Graph::choices`] at this index decides.
    Choice(usize, Vec<NodeIndex>),
    /// All the children together.
    Layers(Vec<NodeIndex>),
    /// Children in turn: a sequence, or a repeat.
    Series(Series),
    /// The child for a parameter's value.
    Switch(Selector),
    /// Children cross-faded along an input, each alone within its span.
    Blend(Input, FadeCurve, Vec<(Span<f32>, NodeIndex)>),
    /// The one of [`Graph::scores`] at this index.
    Music(usize),
    /// A child that is heard while the stem at this index, in the score above it, is on.
    Stem(usize, NodeIndex),
}

/// Part of a sound.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Leaf {
    /// Its own node.
    pub node: u32,
    /// Where its clip is in its file, as a problem would give that.
    #[cfg_attr(feature = "replica", borsh(skip))]
    pub place: Box<str>,
    /// The sound's id, for traces.
    pub id: String,
    /// The sound.
    #[cfg_attr(
        feature = "replica",
        borsh(
            serialize_with = "super::replica::omit",
            deserialize_with = "super::replica::blank_sound"
        )
    )]
    pub sound: Arc<Sound>,
    /// The frames of the first pass.
    pub frames: Range<u64>,
    /// If it loops: where each later pass starts. All passes end where `frames` does.
    pub loop_start: Option<u64>,
    /// Where it ends if its loop is finished: it plays on from `frames` to here.
    pub tail_end: u64,
    /// What each later pass plays in place of its first frames, for a cross-faded loop.
    #[cfg_attr(feature = "replica", borsh(skip))]
    pub seam: Option<Arc<Sound>>,
    /// How many frames in each play starts.
    pub offset: Span<u64>,
    /// The sound with that id, if `sound` is a reversed copy.
    #[cfg_attr(feature = "replica", borsh(skip))]
    pub original: Option<Arc<Sound>>,
    /// Markers, timed from the start of the file.
    pub markers: Vec<Mark>,
    /// What plays in place of the sound, which then has no samples and gives only a rate and the channels.
    pub generated: Option<Generated>,
}

/// Where a leaf's samples come from, if not from its sound.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Generated {
    /// A tone or a noise.
    Signal(Signal),
    /// The live source with this name.
    Live(NameHash),
}

impl Leaf {
    /// Plays `frames` of `sound` once.
    pub fn new(sound: Arc<Sound>, frames: Range<u64>) -> Self {
        Self {
            id: String::new(),
            node: 0,
            place: Box::default(),
            sound,
            tail_end: frames.end,
            frames,
            seam: None,
            offset: Span::default(),
            original: None,
            loop_start: None,
            markers: Vec::new(),
            generated: None,
        }
    }
}

/// Children in turn.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Series {
    /// In order; after the last comes the first again.
    pub children: Vec<NodeIndex>,
    /// How many plays in all; else until stopped.
    pub count: Option<u32>,
    /// The wait before each play but the first.
    pub wait: Span<Seconds>,
    /// What the wait is counted from.
    pub wait_from: WaitFrom,
    /// Whether the first play waits too.
    pub wait_first: bool,
    /// Whether it is inside one of the plays of a repeat or a looping sequence.
    pub is_repeated: bool,
    /// Whether a sequence has something to play after it.
    pub is_followed: bool,
}

/// The child for a parameter's value.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Selector {
    /// What it reads.
    pub input: Input,
    /// The index of its parameter's name in [`Graph::switches`].
    pub name: usize,
    /// The first whose range holds the value plays.
    pub branches: Vec<Branch>,
    /// When a change is followed.
    pub sync: SwitchSync,
    /// The cross-fade.
    pub fade: Option<Fade>,
    /// Whether a new child starts as far in as the switch has run.
    pub keep_position: bool,
}

/// One child of a [`Selector`].
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Branch {
    /// The values that it plays for.
    pub values: Range<f32>,
    /// Its index in [`Graph::cases`].
    pub case: usize,
    /// What plays.
    pub child: NodeIndex,
    /// What plays once on top, on a change to it.
    pub stinger: Option<NodeIndex>,
}

/// How a container picks a child.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Choice {
    /// Each child's odds.
    pub weights: Vec<f32>,
    /// What it remembers.
    pub rule: ChoiceRule,
}

/// A marker: an index into [`Graph::marker_names`], and its time.
pub type Mark = (usize, Seconds);

/// A compiled send.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Tap {
    /// The name of the bus that gets it.
    pub bus: NameHash,
    /// A linear gain.
    pub gain: Control,
    /// Whether it ignores the instance's volume and attenuation.
    pub pre_fader: bool,
}

impl Tap {
    /// A post-fader send.
    pub fn new(bus: NameHash, gain: Control) -> Self {
        Self { bus, gain, pre_fader: false }
    }
}
