//! The parts of a graph that concern a whole instance: its limits, actions and effects.

use super::{Control, Graph};
use crate::{
    EffectKind, NameHash, ParameterId, Seed, Speakers,
    definition::{Fade, StealMode},
};

/// A limit on the instances that share a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    /// The same for all that count towards it.
    pub key: u64,
    /// How many play at once.
    pub most: u32,
    /// Which makes way.
    pub mode: StealMode,
}

impl Graph {
    /// How many limits an instance can be under.
    pub const LIMITS: usize = 3;

    /// Whether its voices are placed before its effects, as scattered plays and beds have to be.
    #[inline]
    pub fn places_before_effects(&self) -> bool {
        self.scatter.is_some() || self.has_beds
    }

    /// The layout that its effects work in.
    pub fn effect_speakers(&self, mix: Speakers) -> Speakers {
        if self.places_before_effects() { mix } else { Speakers::Stereo }
    }

    /// The limits on an instance of `owner`, the narrowest first: its owner's, its event's and its group's.
    #[inline]
    pub fn limits(&self, owner: Option<u64>) -> [Option<Limit>; Self::LIMITS] {
        let key = self.bucket.bits();
        let own = self.owner_limit.zip(owner).map(|((most, mode), owner)| Limit {
            key: Seed(key).branch(owner).0,
            most,
            mode,
        });
        [
            own,
            self.limit.map(|(most, mode)| Limit { key, most, mode }),
            self.group.map(|(name, (most, mode))| Limit { key: name.bits(), most, mode }),
        ]
    }
}

/// A compiled [`Action`](crate::definition::Action).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum ActionPlan {
    /// Sets a global parameter.
    Parameter(ParameterId, f32),
    /// Holds the snapshot with this name.
    Hold(NameHash),
    /// Stops earlier instances.
    Stop {
        /// Their [`Graph::name`].
        event: NameHash,
        /// In place of their clips' own.
        fade: Option<Fade>,
        /// Whether they must have the same owner.
        same_owner: bool,
    },
}

/// One of an event's effects, with its kind found and its settings compiled.
#[derive(Clone, Debug)]
pub struct EffectPlan {
    /// What people call it.
    pub name: String,
    /// What makes it.
    pub kind: EffectKind,
    /// The name of the bus that keys it.
    pub side_chain: Option<NameHash>,
    /// The id of its impulse response.
    pub impulse: Option<String>,
    /// The position of each of the kind's settings.
    pub settings: Vec<Control>,
    /// The values that it is made with.
    pub first_values: Vec<f32>,
}
