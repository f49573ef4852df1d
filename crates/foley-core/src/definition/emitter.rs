//! Emitters and triggers, as a scene saves them.

use std::hash::{Hash, Hasher};

use foley_json::{
    Document, Json,
    internal::{Field, Form, Shape, document_shape, read_document},
};

use super::{EmitterShape, Event};
use crate::{Gain, Metres, limits};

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
            Json::Object(_) => read_document::<Event>(field).map(Self::from),
            _ => String::read(field).map(Self::Named),
        }
    }

    fn write(&self) -> Json {
        match self {
            Self::Named(name) => name.write(),
            Self::Inline(event) => event.write(),
        }
    }

    fn shape() -> Shape {
        Shape::Either(vec![Shape::Text, document_shape::<Event>("event")])
    }
}

/// A standing source of sound. Plain data: it compares and hashes by content.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(format = 1)]
#[non_exhaustive]
pub struct Emitter {
    /// What it plays: the name of an event, a pack or a sound, or an event in place.
    #[form(required)]
    pub event: EventRef,
    /// Whether it plays from the moment that it is added.
    #[form(default = true)]
    pub autoplay: bool,
    /// Its volume.
    pub volume: Gain,
    /// How large it is. A larger one is occluded more gradually.
    #[form(default = Self::DEFAULT_RADIUS)]
    pub source_radius: Metres,
    /// Whether walls occlude it.
    pub acoustic: bool,
    /// What it fills, around its position. It is heard from its nearest part.
    pub shape: Option<EmitterShape>,
}

impl Emitter {
    /// The radius of one that gives none.
    pub const DEFAULT_RADIUS: Metres = Metres(0.05);

    /// One that plays `event` as soon as it is added.
    pub fn new(event: impl Into<EventRef>) -> Self {
        Self { event: event.into(), ..Self::default() }
    }
}

impl Eq for Emitter {}

impl Hash for Emitter {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_tree().hash(state);
    }
}

/// Maps an entity's named messages to sounds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Form)]
#[form(format = 1)]
#[non_exhaustive]
pub struct Trigger {
    /// What each message plays. Each rule is independent, and owns what it starts.
    #[form(required, most = limits::TRIGGER_RULES)]
    pub rules: Vec<Rule>,
}

impl Trigger {
    /// A trigger with these rules.
    pub fn new(rules: impl IntoIterator<Item = Rule>) -> Self {
        Self { rules: rules.into_iter().collect() }
    }
}

/// One rule of a [`Trigger`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Form)]
#[non_exhaustive]
pub struct Rule {
    /// The message that starts the event.
    #[form(required)]
    pub start: String,
    /// What plays: the name of an event, a pack or a sound, or an event in place.
    #[form(required)]
    pub event: EventRef,
    /// The message that stops all that this rule has started.
    pub stop: Option<String>,
}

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
