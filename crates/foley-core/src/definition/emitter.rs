//! Emitters and triggers, as a scene saves them.

use std::hash::{Hash, Hasher};

use super::Event;
use crate::{
    Gain, Metres,
    json::{Document, Field, Form, Json, Object},
    json_object, limits, serde_document,
};

/// What an emitter or a rule plays. In JSON, a name or an event's object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventRef {
    /// An event, pack or sound of the project.
    Named(String),
    /// An event that is in no project.
    Inline(Box<Event>),
}

impl Default for EventRef {
    fn default() -> Self {
        Self::Named(String::new())
    }
}

impl From<&str> for EventRef {
    fn from(name: &str) -> Self {
        Self::Named(name.to_owned())
    }
}

impl From<Event> for EventRef {
    fn from(event: Event) -> Self {
        Self::Inline(Box::new(event))
    }
}

impl Form for EventRef {
    fn read(field: &Field<'_>) -> Option<Self> {
        match field.json() {
            Json::Object(_) => Event::from_field(field).map(Self::from),
            _ => String::read(field).map(Self::Named),
        }
    }

    fn write(&self) -> Json {
        match self {
            Self::Named(name) => name.write(),
            Self::Inline(event) => event.write(),
        }
    }
}

/// A standing source of sound. Plain data: it compares and hashes by content.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitter {
    /// What it plays.
    pub event: EventRef,
    /// Whether it plays from the moment that it is added.
    pub autoplay: bool,
    /// Its volume.
    pub volume: Gain,
    /// How large it is. A larger one is occluded more gradually.
    pub source_radius: Metres,
    /// Whether walls occlude it.
    pub acoustic: bool,
}

impl Default for Emitter {
    fn default() -> Self {
        Self::new(EventRef::default())
    }
}

json_object!(Emitter {
    required "event" => event,
    optional "autoplay" => autoplay,
    optional "volume" => volume,
    optional "sourceRadius" => source_radius,
    optional "acoustic" => acoustic,
});

impl Emitter {
    /// The radius of one that gives none.
    pub const DEFAULT_RADIUS: Metres = Metres(0.05);

    /// One that plays `event` as soon as it is added.
    pub fn new(event: impl Into<EventRef>) -> Self {
        let (event, source_radius) = (event.into(), Self::DEFAULT_RADIUS);
        Self { event, autoplay: true, volume: Gain(1.0), source_radius, acoustic: false }
    }
}

impl Document for Emitter {
    const FORMAT: u32 = 1;
}

serde_document!(Emitter);

impl Eq for Emitter {}

impl Hash for Emitter {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_tree().hash(state);
    }
}

/// Maps an entity's named messages to sounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Trigger {
    /// Each is independent, and owns what it starts.
    pub rules: Vec<Rule>,
}

json_object!(Trigger {
    required "rules" => rules,
} check |trigger: &Trigger, object: &Object<'_>| object.limit("rules", trigger.rules.len(), limits::TRIGGER_RULES));

impl Trigger {
    /// A trigger with these rules.
    pub fn new(rules: impl IntoIterator<Item = Rule>) -> Self {
        Self { rules: rules.into_iter().collect() }
    }
}

impl Document for Trigger {
    const FORMAT: u32 = 1;
}

serde_document!(Trigger);

/// One rule of a [`Trigger`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rule {
    /// The message that starts the event.
    pub start: String,
    /// What plays.
    pub event: EventRef,
    /// The message that stops all that this rule has started.
    pub stop: Option<String>,
}

json_object!(Rule { required "start" => start, required "event" => event, optional "stop" => stop });

impl Rule {
    /// Plays `event` on the message `start`.
    pub fn new(start: &str, event: impl Into<EventRef>) -> Self {
        Self { start: start.to_owned(), event: event.into(), stop: None }
    }

    /// Stops on the message `stop`.
    pub fn until(self, stop: &str) -> Self {
        Self { stop: Some(stop.to_owned()), ..self }
    }
}
