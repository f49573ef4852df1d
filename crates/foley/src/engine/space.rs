//! The listener, and where sounds are.

use foley_core::{AnchorId, InstanceId, Listener, Position, Refusal};
use foley_voice::Change;
use serde_json::json;
use slotmap::DefaultKey;

use super::stage::{Stage, join, record_key, split};
use crate::{Engine, link::Action};

pub(super) struct Anchor {
    position: Position,
    has_moved: bool,
}

fn anchor_key(id: AnchorId) -> DefaultKey {
    join(id.slot(), id.generation())
}

fn valid(position: Position) -> Result<Position, Refusal> {
    position.is_valid().then_some(position).ok_or(Refusal::InvalidNumber)
}

impl Stage {
    pub(super) fn add_anchor(&mut self, position: Position) -> AnchorId {
        let (slot, generation) = split(self.anchors.insert(Anchor { position, has_moved: false }));
        AnchorId::new(slot, generation)
    }

    pub(super) fn anchor_position(&self, id: AnchorId) -> Result<Position, Refusal> {
        self.anchors.get(anchor_key(id)).map(|anchor| anchor.position).ok_or(Refusal::Stale)
    }

    pub(super) fn move_anchor(&mut self, id: AnchorId, position: Position) -> Result<(), Refusal> {
        let anchor = self.anchors.get_mut(anchor_key(id)).ok_or(Refusal::Stale)?;
        anchor.has_moved |= anchor.position != valid(position)?;
        anchor.position = position;
        self.anchors_have_moved |= anchor.has_moved;
        Ok(())
    }

    pub(super) fn remove_anchor(&mut self, id: AnchorId) {
        self.announce_moves();
        self.anchors.remove(anchor_key(id));
    }

    /// Moves the instances whose anchors have moved: one pass, however many did.
    pub(super) fn announce_moves(&mut self) {
        if !self.anchors_have_moved || self.link.is_swamped() {
            return;
        }
        for index in 0..self.records.len() {
            let (instance, record) = self.nth_record(index);
            let anchor = record.parent.and_then(|parent| self.anchors.get(anchor_key(parent)));
            if let Some(position) =
                anchor.filter(|anchor| anchor.has_moved).map(|anchor| anchor.position)
            {
                let _ = self.change(
                    "position",
                    instance,
                    Ok(Change::Position(position)),
                    || json!({ "position": position.0 }),
                );
            }
        }
        self.anchors.values_mut().for_each(|anchor| anchor.has_moved = false);
        self.anchors_have_moved = false;
    }

    pub(super) fn set_position(
        &mut self,
        id: InstanceId,
        position: Position,
    ) -> Result<(), Refusal> {
        self.change(
            "position",
            id,
            valid(position).map(Change::Position),
            || json!({ "position": position.0 }),
        )?;
        self.records[record_key(id)].parent = None;
        Ok(())
    }
}

impl Engine {
    /// Moves or turns the listener.
    pub fn set_listener(&mut self, listener: Listener) -> Result<(), Refusal> {
        let action =
            listener.is_valid().then_some(Action::Listener(listener)).ok_or(Refusal::InvalidNumber);
        self.stage.command("listener", action, || json!({ "position": listener.position().0 }))?;
        self.stage.listener = listener;
        Ok(())
    }

    /// Moves an instance. It no longer follows its parent.
    pub fn set_position(
        &mut self,
        instance: InstanceId,
        position: impl Into<Position>,
    ) -> Result<(), Refusal> {
        self.stage.set_position(instance, position.into())
    }

    /// Adds a point for sounds to follow: a request's parent, or a rig's socket.
    pub fn add_anchor(&mut self, position: impl Into<Position>) -> Result<AnchorId, Refusal> {
        Ok(self.stage.add_anchor(valid(position.into())?))
    }

    /// Moves an anchor. The sounds on it follow at the next [`update`](Self::update).
    pub fn move_anchor(
        &mut self,
        anchor: AnchorId,
        position: impl Into<Position>,
    ) -> Result<(), Refusal> {
        self.stage.move_anchor(anchor, position.into())
    }

    /// Removes an anchor. The sounds on it play on where it was.
    pub fn remove_anchor(&mut self, anchor: AnchorId) {
        self.stage.remove_anchor(anchor);
    }
}
