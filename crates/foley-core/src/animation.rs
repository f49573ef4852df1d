//! Events that animations fire, as strings.

use std::collections::HashSet;

use foley_json::internal::did_you_mean;

use crate::{InstanceId, Name, NameHash, Problem, Problems, Refusal};

/// Past this many different faults, more are counted but not described.
const MOST_TOLD: usize = 256;
/// A walk up a hierarchy ends here, so that a cycle cannot hang it.
const DEEPEST: usize = 1024;

/// Something that an animation says has happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnimationEvent<'a> {
    /// `FOOTSTEP_LEFT`.
    FootstepLeft,
    /// `FOOTSTEP_RIGHT`.
    FootstepRight,
    /// `FIRE`.
    Fire,
    /// `RELOAD_INSERT`.
    ReloadInsert,
    /// `RELOAD_RACK`.
    ReloadRack,
    /// `RELOAD_DROP`.
    ReloadDrop,
    /// `GRUNT`.
    Grunt,
    /// `EXERTION`.
    Exertion,
    /// `AUDIO_CUSTOM`, with any event id.
    Custom(Name<'a>),
}

const CUSTOM: &str = "AUDIO_CUSTOM";
const NAMED: [(&str, AnimationEvent<'static>); 8] = [
    ("FOOTSTEP_LEFT", AnimationEvent::FootstepLeft),
    ("FOOTSTEP_RIGHT", AnimationEvent::FootstepRight),
    ("FIRE", AnimationEvent::Fire),
    ("RELOAD_INSERT", AnimationEvent::ReloadInsert),
    ("RELOAD_RACK", AnimationEvent::ReloadRack),
    ("RELOAD_DROP", AnimationEvent::ReloadDrop),
    ("GRUNT", AnimationEvent::Grunt),
    ("EXERTION", AnimationEvent::Exertion),
];

impl<'a> AnimationEvent<'a> {
    /// The event called `name`, in any letter case. Only `AUDIO_CUSTOM` reads `argument`, and needs it.
    pub fn parse(name: &str, argument: &'a str) -> Option<Self> {
        let (name, argument) = (name.trim(), argument.trim());
        if name.eq_ignore_ascii_case(CUSTOM) {
            return (!argument.is_empty()).then(|| Self::Custom(argument.into()));
        }
        NAMED
            .into_iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, event)| event)
    }
}

/// The game's tree of entities, some of which have a rig.
pub trait Hierarchy {
    /// An entity.
    type Node: Copy;

    /// The entity above `node`.
    fn parent(&self, node: Self::Node) -> Option<Self::Node>;

    /// Gives `event` to the binder on `node`, be it a player's or an agent's. `None` if it has no rig.
    fn deliver(
        &mut self,
        node: Self::Node,
        event: AnimationEvent<'_>,
    ) -> Option<Result<InstanceId, Refusal>>;
}

/// Takes animation events to the nearest rig, and reports those that it cannot.
#[derive(Debug, Default)]
pub struct AnimationReceiver {
    undelivered: u64,
    told: HashSet<(NameHash, Refusal)>,
    problems: Problems,
}

impl AnimationReceiver {
    /// Gives the event `name` to the rig on `node`, or else on its nearest ancestor that has one.
    ///
    /// An unknown event is refused as `UnknownName`, and one with no rig above it as `Stale`.
    pub fn receive<H: Hierarchy>(
        &mut self,
        hierarchy: &mut H,
        node: H::Node,
        name: &str,
        argument: &str,
    ) -> Result<InstanceId, Refusal> {
        let Some(event) = AnimationEvent::parse(name, argument) else {
            return self.report(name, Refusal::UnknownName, || {
                match name.trim().eq_ignore_ascii_case(CUSTOM) {
                    true => format!("{CUSTOM} needs an event id as its argument"),
                    false => format!(
                        "no animation event {name:?}{}",
                        did_you_mean(name, NAMED.map(|it| it.0).iter().chain([&CUSTOM]))
                    ),
                }
            });
        };
        let mut at = Some(node);
        for _ in 0..DEEPEST {
            let Some(node) = at else { break };
            if let Some(outcome) = hierarchy.deliver(node, event) {
                return outcome;
            }
            at = hierarchy.parent(node);
        }
        self.report(name, Refusal::Stale, || {
            format!("the animation event {name:?} has no rig on or above its entity")
        })
    }

    /// How many events were unknown, or had no rig.
    pub fn undelivered(&self) -> u64 {
        self.undelivered
    }

    /// A warning for each such event that has not been told of yet.
    pub fn take_problems(&mut self) -> Problems {
        std::mem::take(&mut self.problems)
    }

    fn report(
        &mut self,
        name: &str,
        refusal: Refusal,
        cause: impl FnOnce() -> String,
    ) -> Result<InstanceId, Refusal> {
        self.undelivered += 1;
        if self.told.len() < MOST_TOLD && self.told.insert((NameHash::of(name), refusal)) {
            self.problems.push(Problem::warning("", cause()));
        }
        Err(refusal)
    }
}
