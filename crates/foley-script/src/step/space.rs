//! Listeners, what they listen on, and anchors.

use foley_core::{Listener, Listening, Position, Refusal, limits};
use foley_engine::Engine;
use foley_json::internal::Form;

use super::Family;
use crate::{bindings::Bindings, names::NameCheck};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum SpaceStep {
    /// Adds, moves or removes a listener. What is left out stays as it was.
    Listener(ListenerChange),
    /// Changes what the player listens on.
    Listening(Listening),
    /// Makes, moves or removes the anchor with this name.
    Anchor(String, AnchorChange),
}

#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "listener")]
pub(crate) struct ListenerChange {
    /// Which listener it is.
    #[form(max = limits::LISTENERS as u32 - 1)]
    #[form(message = format!("must be under the limit of {} listeners", limits::LISTENERS))]
    index: u32,
    /// Whether it is removed. The first cannot be.
    remove: bool,
    /// Where it is.
    position: Option<Position>,
    /// The way that it faces.
    forward: Option<Position>,
    /// The way that the top of its head points.
    up: Option<Position>,
    /// Where it takes directions from, in a third-person game. Its `position` is then the character's.
    camera: Option<Position>,
    /// Whether it gives up its camera.
    first_person: bool,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct AnchorChange {
    /// Where it is.
    position: Position,
    /// Whether it is removed.
    remove: bool,
}

impl ListenerChange {
    /// Keeps from `earlier` whatever this one leaves out.
    fn after(&self, earlier: &Self) -> Self {
        Self {
            position: self.position.or(earlier.position),
            forward: self.forward.or(earlier.forward),
            up: self.up.or(earlier.up),
            camera: self.camera.or(earlier.camera).filter(|_| !self.first_person),
            ..*self
        }
    }

    fn listener(&self) -> Option<Listener> {
        let forward = self.forward.unwrap_or([0, 0, -1].into());
        let up = self.up.unwrap_or([0, 1, 0].into());
        let listener = Listener::at(self.position.unwrap_or_default()).facing(forward, up);
        (!self.remove).then(|| self.camera.map_or(listener, |camera| listener.seen_from(camera)))
    }
}

impl Family for SpaceStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        match self {
            Self::Listener(_) | Self::Listening(_) => {}
            Self::Anchor(name, change) if change.remove => names.anchor("anchor", name),
            Self::Anchor(name, _) => _ = names.anchors.insert(name.clone()),
        }
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        match self {
            Self::Listener(change) => {
                let index = change.index as usize;
                let kept = bindings.listeners.get_mut(index).ok_or(Refusal::InvalidNumber)?;
                let changed = change.after(kept);
                engine.set_nth_listener(index, changed.listener())?;
                *kept = changed;
            }
            Self::Listening(listening) => engine.set_listening(*listening),
            Self::Anchor(name, change) if change.remove => {
                engine.remove_anchor(bindings.anchors.remove(name)?)
            }
            Self::Anchor(name, change) => match bindings.anchors.get(name) {
                Ok(anchor) => engine.set_anchor_position(anchor, change.position)?,
                Err(_) => bindings.anchors.insert(name, engine.add_anchor(change.position)?),
            },
        }
        Ok(())
    }
}
