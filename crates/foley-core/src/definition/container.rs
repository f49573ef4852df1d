//! Clips that hold other clips.

use super::{Clip, FadeCurve, ParameterValue, Span};
use crate::{Seconds, json::Object, json_names, json_object};

/// Plays one child, by the children's weights.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Random {
    /// The candidates.
    pub children: Vec<Clip>,
    /// How many of the latest picks are left out, as far as another child remains.
    pub avoid_last: u32,
    /// Whether every child plays once before any plays again.
    pub shuffle: bool,
}

json_object!(Random {
    required "random" => children,
    optional "avoidLast" => avoid_last,
    optional "shuffle" => shuffle,
} check |_, object: &Object<'_>| object.needs_items("random"));

/// Plays its children in order, joined to the frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sequence {
    /// In order.
    pub children: Vec<Clip>,
    /// Whether each play takes only the next child, starting over after the last.
    pub step: bool,
    /// Whether it starts over until stopped.
    pub looping: bool,
}

json_object!(Sequence {
    required "sequence" => children,
    optional "step" => step,
    optional "loop" => looping,
} check |_, object: &Object<'_>| object.needs_items("sequence"));

/// When a switch follows a change of its parameter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SwitchSync {
    /// At once.
    #[default]
    Now,
    /// On the event's next beat.
    Beat,
    /// On the event's next bar.
    Bar,
    /// When the playing child ends, or comes to the end of its loop.
    End,
    /// Never: the child is settled at the start.
    Never,
}

json_names!(SwitchSync {
    "now" => Now, "beat" => Beat, "bar" => Bar, "end" => End, "never" => Never,
});

/// Plays the child for a parameter's value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Switch {
    /// The parameter's name.
    pub parameter: String,
    /// The children. A value that none covers is silent.
    pub cases: Vec<Case>,
    /// When a change is followed.
    pub sync: SwitchSync,
    /// The length of the cross-fade.
    pub fade: Seconds,
    /// The shape of the cross-fade.
    pub curve: FadeCurve,
    /// Whether a new child starts as far in as the switch has run, so that stems stay in phase.
    pub keep_position: bool,
}

impl Default for Switch {
    fn default() -> Self {
        Self {
            parameter: String::new(),
            cases: Vec::new(),
            sync: SwitchSync::Now,
            fade: Seconds(0.0),
            curve: FadeCurve::EqualPower,
            keep_position: false,
        }
    }
}

json_object!(Switch {
    required "switch" => parameter,
    required "cases" => cases,
    optional "sync" => sync,
    optional "fade" => fade,
    optional "curve" => curve,
    optional "keepPosition" => keep_position,
} check |_, object: &Object<'_>| object.needs_items("cases"));

/// One child of a [`Switch`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// Its label, or the number from which it applies. Unset, it applies when no other does.
    pub when: Option<ParameterValue<'static>>,
    /// What plays.
    pub clip: Clip,
    /// Plays once on top, whenever the switch changes to this case.
    pub stinger: Option<Clip>,
}

json_object!(Case { optional "when" => when, flat "" => clip, optional "stinger" => stinger });

/// Runs all its children in phase, and cross-fades between neighbours along a parameter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blend {
    /// The parameter's name.
    pub parameter: String,
    /// In rising order of `at`.
    pub children: Vec<BlendChild>,
    /// The shape of the cross-fades.
    pub curve: FadeCurve,
}

impl Default for Blend {
    fn default() -> Self {
        Self { parameter: String::new(), children: Vec::new(), curve: FadeCurve::EqualPower }
    }
}

json_object!(Blend {
    required "blend" => parameter,
    required "children" => children,
    optional "curve" => curve,
} check Blend::check);

impl Blend {
    fn check(&self, object: &Object<'_>) {
        object.needs_items("children");
        if object.is_sound() && !self.children.is_sorted_by(|a, b| a.at.max < b.at.min) {
            object.error("children", "each child's \"at\" must be above the one before it");
        }
    }
}

/// One child of a [`Blend`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BlendChild {
    /// The parameter's value, or range of values, at which it alone is heard.
    pub at: Span<f32>,
    /// What plays.
    pub clip: Clip,
}

json_object!(BlendChild { required "at" => at, flat "" => clip });

/// What a repeat's wait is counted from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WaitFrom {
    /// The end of the last play, so that plays never overlap.
    #[default]
    End,
    /// The start of the last play.
    Start,
}

json_names!(WaitFrom { "end" => End, "start" => Start });

/// Plays a child again after random waits.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Repeat {
    /// What plays.
    pub child: Box<Clip>,
    /// The wait, drawn afresh each time.
    pub wait: Span<Seconds>,
    /// What the wait is counted from.
    pub wait_from: WaitFrom,
    /// Whether the first play waits too.
    pub wait_first: bool,
    /// How many plays in all; else until stopped.
    pub count: Option<u32>,
}

json_object!(Repeat {
    required "repeat" => child,
    optional "wait" => wait,
    optional "waitFrom" => wait_from,
    optional "waitFirst" => wait_first,
    optional "count" => count,
} check |repeat: &Repeat, object: &Object<'_>| if repeat.count == Some(0) {
    object.error("count", "at least 1; leave it out to repeat until stopped");
});
