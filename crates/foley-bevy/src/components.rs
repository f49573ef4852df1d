//! The components. A scene saves each as a versioned document.

use std::ops::{Deref, DerefMut};

use bevy_ecs::{prelude::Component, reflect::ReflectComponent};
use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use bevy_transform::components::Transform;
use foley::{
    Gain, Metres,
    definition::{Emitter, EmitterShape, EventRef, Portal, Room, Rule, Trigger},
};
use foley_json::internal::Form;
use serde::{Deserialize, Serialize};

/// A source of sound at its entity, with its cone along the entity's forward axis, or along its Y axis if the
/// project's plane is `xy`. Removing it cuts the sound.
///
/// A change of volume or of shape glides. Any other change starts it afresh.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(opaque)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Transform)]
#[serde(transparent)]
#[component(summary_tick)]
#[type_path = "foley_bevy"]
pub struct AudioEmitter(Emitter);

impl AudioEmitter {
    /// One that plays an event, a pack or a sound as soon as it can.
    pub fn new(event: impl Into<EventRef>) -> Self {
        Self(Emitter::new(event))
    }

    /// Whether it plays at once, or is idle until [told to](crate::AudioEngine::emitter_of).
    pub fn autoplay(mut self, autoplay: bool) -> Self {
        self.0.autoplay = autoplay;
        self
    }

    /// Sets its volume.
    pub fn volume(mut self, volume: Gain) -> Self {
        self.0.volume = volume;
        self
    }

    /// Sets how large it is. A larger one is occluded more gradually.
    pub fn source_radius(mut self, radius: Metres) -> Self {
        self.0.source_radius = radius;
        self
    }

    /// Has it fill a shape, which turns and grows with its entity.
    pub fn shape(mut self, shape: EmitterShape) -> Self {
        self.0.shape = Some(shape);
        self
    }

    /// Whether the rays of [`AudioTick::run_with`](crate::AudioTick::run_with) occlude it.
    pub fn acoustic(mut self, acoustic: bool) -> Self {
        self.0.acoustic = acoustic;
        self
    }
}

/// Rules that turn its entity's [messages](crate::TriggerMessage) into sounds. Changing or removing it
/// cuts all that it has started.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(opaque)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Transform)]
#[serde(transparent)]
#[type_path = "foley_bevy"]
pub struct AudioTrigger(Trigger);

impl AudioTrigger {
    /// A trigger with these rules.
    pub fn new(rules: impl IntoIterator<Item = Rule>) -> Self {
        Self(Trigger::new(rules))
    }
}

macro_rules! wraps {
    ($component:ty, $definition:ty) => {
        impl From<$definition> for $component {
            fn from(definition: $definition) -> Self {
                Self(definition)
            }
        }

        impl Deref for $component {
            type Target = $definition;

            fn deref(&self) -> &$definition {
                &self.0
            }
        }

        impl DerefMut for $component {
            fn deref_mut(&mut self) -> &mut $definition {
                &mut self.0
            }
        }
    };
}

wraps!(AudioEmitter, Emitter);
wraps!(AudioTrigger, Trigger);
wraps!(AudioPortal, Portal);

/// Something that makes noise, through a profile. It takes [requests](crate::RigRequest). Removing it
/// stops its loops, and lets its one-shots ring out.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Form)]
#[form(format = 1)]
#[reflect(opaque)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Transform)]
#[type_path = "foley_bevy"]
#[non_exhaustive]
pub struct AudioRig {
    /// Its profile, which may be changed while it plays.
    #[form(required)]
    pub profile: String,
    /// What its random choices follow from. With none, they follow from the order of spawning.
    pub name: Option<String>,
    /// The speaker whose lines it says in a conversation.
    pub speaker: Option<String>,
}

impl AudioRig {
    /// A rig with this profile.
    pub fn new(profile: &str) -> Self {
        Self { profile: profile.to_owned(), name: None, speaker: None }
    }

    /// Gives it a name.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    /// Casts it as a speaker of the tables of lines.
    pub fn speaker(self, speaker: &str) -> Self {
        Self { speaker: Some(speaker.to_owned()), ..self }
    }
}

/// The ears, which face along their entity's forward axis.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Form)]
#[form(format = 1)]
#[reflect(opaque)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Transform)]
#[type_path = "foley_bevy"]
#[non_exhaustive]
pub struct AudioListener {
    /// Which of up to four it is, from 0. With no entity for it, the first stays where it was.
    pub index: u32,
}

impl AudioListener {
    /// One of the listeners of a split screen.
    pub fn nth(index: u32) -> Self {
        Self { index }
    }
}

/// Makes its entity the camera of a third-person [`AudioListener`], which goes on the character. Directions and facing
/// are then taken from here, and distances from there.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Form)]
#[form(format = 1)]
#[reflect(opaque)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Transform)]
#[type_path = "foley_bevy"]
#[non_exhaustive]
pub struct AudioCamera {
    /// The index of its listener.
    pub index: u32,
}

impl AudioCamera {
    /// The camera of one of the listeners of a split screen.
    pub fn nth(index: u32) -> Self {
        Self { index }
    }
}

/// A room, whose boxes move, turn and grow with its entity.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Form)]
#[form(format = 1)]
#[reflect(opaque)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Transform)]
#[type_path = "foley_bevy"]
#[non_exhaustive]
pub struct AudioRoom {
    /// What portals call it. No other room may have it.
    #[form(required)]
    pub name: String,
    /// Its boxes, its reverb and its tone.
    #[form(flat)]
    pub room: Room,
}

impl AudioRoom {
    /// The room called `name`.
    pub fn new(name: &str, room: Room) -> Self {
        Self { name: name.to_owned(), room }
    }
}

/// An opening between two rooms. Its position is counted from its entity, which should be the frame and not a door that
/// swings. Its size is in the world's units.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(opaque)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Transform)]
#[serde(transparent)]
#[type_path = "foley_bevy"]
pub struct AudioPortal(Portal);

impl AudioPortal {
    /// An open door of the usual size, with its middle at its entity.
    pub fn new(between: [&str; 2]) -> Self {
        Self(Portal::new(between, [0.0; 3]))
    }
}

/// Keeps a content bank loaded for as long as some entity names it.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Form)]
#[form(format = 1)]
#[reflect(opaque)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[type_path = "foley_bevy"]
#[non_exhaustive]
pub struct AudioBank {
    /// The bank's asset path.
    #[form(required)]
    pub path: String,
}

impl AudioBank {
    /// The bank at this asset path.
    pub fn new(path: &str) -> Self {
        Self { path: path.to_owned() }
    }
}

/// Despawns its entity once its [`AudioEmitter`] has ended, been silenced, or failed to start.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "foley_bevy"]
pub struct DespawnOnEnd;
