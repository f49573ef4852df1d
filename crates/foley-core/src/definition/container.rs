//! Clips that hold other clips.

use foley_json::internal::{Form, Object};

use super::{Amount, Clip, FadeCurve, ParameterValue, Span};
use crate::Seconds;

/// Plays one child, by the children's weights.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Random {
    /// Plays one of these clips, by their weights.
    #[form(key = "random", required, needs_items)]
    pub children: Vec<Clip>,
    /// How many of the latest picks are left out, as far as another child remains.
    pub avoid_last: u32,
    /// Whether every child plays once before any plays again.
    pub shuffle: bool,
}

/// Plays its children in order, joined to the frame.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Sequence {
    /// Plays these clips in turn, with no gap.
    #[form(key = "sequence", required, needs_items)]
    pub children: Vec<Clip>,
    /// Whether each play takes only the next child, starting over after the last.
    pub step: bool,
    /// Whether it starts over until stopped.
    #[form(key = "loop")]
    pub looping: bool,
}

/// When a switch follows a change of its parameter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum SwitchSync {
    /// At once.
    #[default]
    Now,
    /// On the exact frame of the event's next beat.
    Beat,
    /// On the exact frame of the event's next bar.
    Bar,
    /// When the child ends or its loop comes round. With no fade, the two join like one file.
    End,
    /// Never: the child is settled at the start.
    Never,
}

/// Plays the child for a parameter's value.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Switch {
    /// Plays the case for the value of this parameter.
    #[form(key = "switch", required)]
    pub parameter: String,
    /// Its clips. A value that none covers is silent.
    #[form(required, needs_items)]
    pub cases: Vec<Case>,
    /// When a change is followed.
    pub sync: SwitchSync,
    /// The length of the cross-fade.
    pub fade: Seconds,
    /// The shape of the cross-fade.
    #[form(default = FadeCurve::EqualPower)]
    pub curve: FadeCurve,
    /// Whether a new child starts as far in as the switch has run, so that stems stay in phase.
    pub keep_position: bool,
}

/// One child of a [`Switch`].
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Case {
    /// Its label, or the number from which it applies; else it applies when no other case does.
    pub when: Option<ParameterValue<'static>>,
    /// What plays.
    #[form(flat)]
    pub clip: Clip,
    /// Plays once on top, whenever the switch changes to this case.
    pub stinger: Option<Clip>,
}

/// Runs all its children in phase, and cross-fades between neighbours along a parameter.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(check = Self::check)]
#[non_exhaustive]
pub struct Blend {
    /// Plays all its children in phase, and cross-fades them along this parameter.
    #[form(key = "blend", required)]
    pub parameter: String,
    /// Its clips, in rising order of `at`.
    #[form(required, needs_items)]
    pub children: Vec<BlendChild>,
    /// The shape of the cross-fades.
    #[form(default = FadeCurve::EqualPower)]
    pub curve: FadeCurve,
}

impl Blend {
    fn check(&self, object: &Object<'_>) {
        if object.is_valid() && !self.children.is_sorted_by(|a, b| a.at.max < b.at.min) {
            object.error("children", "each child's \"at\" must be above the one before it");
        }
    }
}

/// One child of a [`Blend`].
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct BlendChild {
    /// The parameter's value, or range of values, at which it alone is heard.
    #[form(required)]
    pub at: Span<f32>,
    /// What plays.
    #[form(flat)]
    pub clip: Clip,
}

/// What a repeat's wait is counted from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum WaitFrom {
    /// The end of the last play, so that plays never overlap.
    #[default]
    End,
    /// The start of the last play.
    Start,
}

/// Plays a child again after random waits.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Repeat {
    /// Plays this clip again and again.
    #[form(key = "repeat", required)]
    pub child: Box<Clip>,
    /// The wait between plays. A range is drawn from afresh each time, and a curve is followed while it waits.
    #[form(or = varying_wait)]
    pub wait: Span<Seconds>,
    /// A wait that follows a curve or a modulator, in place of that.
    #[form(alternative)]
    pub varying_wait: Option<Amount<Seconds>>,
    /// Which end of the last play the wait is counted from.
    pub wait_from: WaitFrom,
    /// Whether the first play waits too.
    pub wait_first: bool,
    /// How many plays in all; else until stopped.
    #[form(min = 1, message = "at least 1; leave it out to repeat until stopped")]
    pub count: Option<u32>,
}
