//! Listeners, what they listen on, and anchors.

use foley_core::{AnchorId, Listener, Listening, Position, Refusal};
use serde_json::json;

use super::{Cause, Checked, InstanceChange, InstanceCommand, Reply};
use crate::{Engine, link::Action, state::Core, trace::Line};

#[derive(Clone, Copy)]
pub(crate) enum SpaceCommand {
    /// Adds, moves or removes the listener with this index.
    Listener(usize, Option<Listener>),
    Listening(Listening),
    AddAnchor(Position),
    MoveAnchor(AnchorId, Position),
    RemoveAnchor(AnchorId),
}

impl SpaceCommand {
    pub(super) fn check(self, core: &mut Core, line: &mut Line) -> Result<Checked, Refusal> {
        let reply = match self {
            Self::Listener(index, listener) => {
                line.describe("listener", || {
                    json!({ "index": (index > 0).then_some(index), "position": listener.map(|it| it.position().0), "camera": listener.and_then(|it| it.camera()).map(|it| it.0) })
                });
                // It is tried on a copy, since the command may still be refused.
                let mut listeners = core.listeners;
                listeners.set(index, listener)?;
                return Ok(Checked::Change(Action::Listener(index, listener)));
            }
            Self::Listening(listening) => {
                line.describe("listening", || json!({ "listening": listening.name() }));
                let head = core.heads.for_listening(listening, core.rate);
                return Ok(Checked::Stop(Action::Listening(listening, head)));
            }
            Self::AddAnchor(position) => {
                position.checked().map(|it| Reply::Anchor(core.anchors.add(it)))
            }
            Self::MoveAnchor(id, position) => {
                core.anchors.set_position(id, position).map(|()| Reply::Done)
            }
            Self::RemoveAnchor(id) => {
                core.remove_anchor(id);
                Ok(Reply::Done)
            }
        };
        // An anchor is heard only through its instances, whose moves are traced.
        reply.map(Checked::Done).inspect_err(|_| line.describe("anchor", || json!({})))
    }
}

impl Core {
    /// The instances on it are first told where it last was.
    pub(super) fn remove_anchor(&mut self, id: AnchorId) {
        self.follow_anchors();
        self.anchors.remove(id);
    }

    /// Moves the instances whose anchors have moved: one pass, however many did.
    pub(crate) fn follow_anchors(&mut self) {
        if !self.anchors.have_moved() || self.link.is_backlog_full() {
            return;
        }
        for index in 0..self.instances.len() {
            let (id, record) = self.instances.nth(index);
            if let Some(position) =
                record.parent.and_then(|parent| self.anchors.new_position(parent))
            {
                let change = InstanceChange::Position(position);
                let _ =
                    self.execute(InstanceCommand { id, change, cause: Cause::Anchor }.into(), None);
            }
        }
        self.anchors.settle();
    }
}

impl Engine {
    /// Moves or turns the first listener.
    pub fn set_listener(&mut self, listener: Listener) -> Result<(), Refusal> {
        self.set_nth_listener(0, Some(listener))
    }

    /// Adds, moves or removes one of up to four listeners, for split screen. The first is always there.
    /// A sound is as loud as the listener that hears it best, and each pulls it its own way.
    pub fn set_nth_listener(
        &mut self,
        index: usize,
        listener: Option<Listener>,
    ) -> Result<(), Refusal> {
        self.run(SpaceCommand::Listener(index, listener))
    }

    /// Says what the player listens on, for an options menu. The change has no click. The first change to headphones
    /// takes a moment on this thread, to fit the built-in head.
    pub fn set_listening(&mut self, listening: Listening) {
        self.tell(SpaceCommand::Listening(listening));
    }

    /// What the player listens on.
    pub fn listening(&self) -> Listening {
        self.core.heads.listening
    }

    /// Adds a point for sounds to follow: a request's parent, or a rig's socket.
    pub fn add_anchor(&mut self, position: impl Into<Position>) -> Result<AnchorId, Refusal> {
        self.run(SpaceCommand::AddAnchor(position.into()))
    }

    /// Moves an anchor. The sounds on it follow at the next [`update`](Self::update).
    pub fn set_anchor_position(
        &mut self,
        anchor: AnchorId,
        position: impl Into<Position>,
    ) -> Result<(), Refusal> {
        self.run(SpaceCommand::MoveAnchor(anchor, position.into()))
    }

    /// Removes an anchor. The sounds on it play on where it was.
    pub fn remove_anchor(&mut self, anchor: AnchorId) {
        self.tell(SpaceCommand::RemoveAnchor(anchor));
    }
}
