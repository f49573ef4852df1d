//! The clip graph: the one runtime form that entries, packs and events compile to.
//!
//! Names are resolved and sounds are loaded, so playing a graph needs no look-up.

use std::{ops::Range, sync::Arc};

use crate::{
    Attenuation, Gain, NameHash, ParameterId, Rng, Seconds, Sound,
    definition::{Cone, Fade, FadeCurve, Span, StealMode, SwitchSync, Tempo, WaitFrom},
};

/// A node's place in [`ClipGraph::nodes`].
#[doc(hidden)]
pub type NodeIndex = usize;

/// A compiled event.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ClipGraph {
    /// Children come before their parents, so the root is last.
    #[doc(hidden)]
    pub nodes: Vec<Node>,
    /// What each [`NodeKind::Choice`] picks by.
    #[doc(hidden)]
    pub choices: Vec<Choice>,
    /// The parameters that it reads, each with its smoothing time.
    #[doc(hidden)]
    pub parameters: Vec<(ParameterId, Seconds)>,
    /// The playlists and pools that it names, as they were when it was compiled.
    #[doc(hidden)]
    pub sets: Vec<(String, crate::SoundSet)>,
    /// The names of all its markers.
    #[doc(hidden)]
    pub marker_names: Vec<Arc<str>>,
    /// Markers on the instance's own timeline.
    #[doc(hidden)]
    pub markers: Vec<Mark>,
    /// Its beat.
    #[doc(hidden)]
    pub tempo: Option<Tempo>,
    /// The name of its bus.
    #[doc(hidden)]
    pub bus: Option<NameHash>,
    /// Its sends.
    #[doc(hidden)]
    pub sends: Vec<Tap>,
    /// How it is attenuated, if it is placed.
    #[doc(hidden)]
    pub attenuation: Option<Attenuation>,
    /// Its cone.
    #[doc(hidden)]
    pub cone: Option<Cone>,
    /// The strength of its Doppler shift.
    #[doc(hidden)]
    pub doppler: f32,
    /// The strength of the air's absorption.
    #[doc(hidden)]
    pub air_absorption: f32,
    /// How many of its bucket play at once, and which makes way.
    #[doc(hidden)]
    pub limit: Option<(u32, StealMode)>,
    /// The same for all graphs of equal events.
    #[doc(hidden)]
    pub bucket: NameHash,
    /// Under this gain a voice is virtual; with `None`, only at zero.
    #[doc(hidden)]
    pub threshold: Option<Gain>,
    /// Higher numbers keep their voices.
    #[doc(hidden)]
    pub priority: i32,
    /// The fewest source frames a second that any of its sounds is read at, if it has sounds.
    #[doc(hidden)]
    pub slowest_read: Option<f64>,
}

impl ClipGraph {
    /// A graph that plays `sound` once.
    pub fn of_sound(sound: Arc<Sound>) -> Self {
        let frames = 0..sound.frames();
        Self {
            nodes: vec![Node::new(NodeKind::Sound(Leaf::new(sound, frames)))],
            ..Self::default()
        }
    }

    /// Whether it can play until stopped.
    pub fn is_endless(&self) -> bool {
        self.nodes.last().is_some_and(|root| root.endless)
    }
}

/// A compiled clip.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Node {
    /// What it plays.
    pub kind: NodeKind,
    /// A linear gain.
    pub gain: Control,
    /// A factor on speed.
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
        }
    }
}

/// What a node plays.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub enum NodeKind {
    /// Part of a sound.
    Sound(Leaf),
    /// A rest.
    Silence(Span<Seconds>),
    /// One of the children, as [`ClipGraph::choices`] at this index decides.
    Choice(usize, Vec<NodeIndex>),
    /// All the children together.
    Layers(Vec<NodeIndex>),
    /// Children in turn: a sequence, or a repeat.
    Series(Series),
    /// The child for a parameter's value.
    Switch(Selector),
    /// Children cross-faded along an input, each alone within its span.
    Blend(Input, FadeCurve, Vec<(Span<f32>, NodeIndex)>),
}

/// Part of a sound.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Leaf {
    /// The sound's id, for traces.
    pub id: String,
    /// The sound.
    pub sound: Arc<Sound>,
    /// The frames of the first pass.
    pub frames: Range<u64>,
    /// If it loops: where each later pass starts. All passes end where `frames` does.
    pub loop_start: Option<u64>,
    /// Markers, timed from the start of the file.
    pub markers: Vec<Mark>,
}

impl Leaf {
    /// Plays `frames` of `sound` once.
    pub fn new(sound: Arc<Sound>, frames: Range<u64>) -> Self {
        Self { id: String::new(), sound, frames, loop_start: None, markers: Vec::new() }
    }
}

/// Children in turn.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[doc(hidden)]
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
}

/// The child for a parameter's value.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Selector {
    /// What it reads.
    pub input: Input,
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
#[non_exhaustive]
#[doc(hidden)]
pub struct Branch {
    /// The values that it plays for.
    pub values: Range<f32>,
    /// What plays.
    pub child: NodeIndex,
    /// What plays once on top, on a change to it.
    pub stinger: Option<NodeIndex>,
}

/// How a container picks a child.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Choice {
    /// Each child's odds.
    pub weights: Vec<f32>,
    /// What it remembers.
    pub rule: ChoiceRule,
}

/// What a [`Choice`] remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChoiceRule {
    /// Each child in turn.
    #[default]
    InOrder,
    /// Any child but this many of the latest.
    AvoidLast(u32),
    /// Each child once before any plays again.
    Shuffle,
}

/// A marker: an index into [`ClipGraph::marker_names`], and its time.
#[doc(hidden)]
pub type Mark = (usize, Seconds);

/// A compiled send.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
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

/// What a curve, switch or blend reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Input {
    /// The instance's distance from the listener.
    #[default]
    Distance,
    /// An index into [`ClipGraph::parameters`].
    Parameter(usize),
}

/// A compiled [`Amount`](crate::definition::Amount).
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Control {
    /// Drawn when the node starts.
    Span(Span<f32>),
    /// Follows an input.
    Curve(Input, Polyline),
}

impl Control {
    /// The value for one play, or 0 for a curve. Always takes one draw, so that editing one value
    /// does not change those drawn after it.
    pub fn draw(&self, rng: &mut Rng) -> f32 {
        let span = if let Self::Span(span) = self { *span } else { Span::default() };
        rng.between(span.min.into(), span.max.into()) as f32
    }

    /// The value now, given what was `drawn` and a way to read inputs.
    #[inline]
    pub fn value(&self, drawn: f32, read: impl FnOnce(Input) -> f32) -> f32 {
        match self {
            Self::Span(_) => drawn,
            Self::Curve(input, line) => line.at(read(*input)),
        }
    }
}

/// Straight lines between points, level beyond the ends.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Polyline(Vec<(f32, f32)>);

impl Polyline {
    /// `points` must rise in their first part.
    pub fn new(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self(points.into_iter().collect())
    }

    /// The height at `x`.
    pub fn at(&self, x: f32) -> f32 {
        let next = self.0.partition_point(|point| point.0 <= x);
        match (self.0.get(next.wrapping_sub(1)), self.0.get(next)) {
            (Some(a), Some(b)) => a.1 + (b.1 - a.1) * ((x - a.0) / (b.0 - a.0)),
            (Some(end), None) | (None, Some(end)) => end.1,
            (None, None) => 0.0,
        }
    }
}
