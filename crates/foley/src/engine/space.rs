//! The listener, and where sounds are.

use foley_core::{AnchorId, InstanceId, Listener, Position, Refusal, Seconds, Unit};
use foley_voice::Change;
use serde_json::json;
use slotmap::DefaultKey;

use super::stage::{Stage, join, record_key, split};
use crate::{Engine, link::Action, trace::short};

pub(super) struct Anchor {
    position: Position,
    has_moved: bool,
}

fn anchor_key(id: AnchorId) -> DefaultKey {
    join(id.slot(), id.generation())
}

impl Stage {
    pub(super) fn add_anchor(&mut self, position: Position) -> AnchorId {
        let (slot, generation) = split(self.anchors.insert(Anchor { position, has_moved: false }));
        AnchorId::new(slot, generation)
    }

    pub(super) fn anchor_position(&self, id: AnchorId) -> Result<Position, Refusal> {
        self.anchors.get(anchor_key(id)).map(|anchor| anchor.position).ok_or(Refusal::Stale)
    }

    pub(super) fn set_anchor_position(
        &mut self,
        id: AnchorId,
        position: Position,
    ) -> Result<(), Refusal> {
        let anchor = self.anchors.get_mut(anchor_key(id)).ok_or(Refusal::Stale)?;
        anchor.has_moved |= anchor.position != position.checked()?;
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
            position.checked().map(Change::Position),
            || json!({ "position": position.0 }),
        )?;
        self.records[record_key(id)].parent = None;
        Ok(())
    }

    pub(super) fn set_direction(
        &mut self,
        id: InstanceId,
        direction: Position,
    ) -> Result<(), Refusal> {
        let change = direction
            .is_direction()
            .then_some(Change::Direction(direction))
            .ok_or(Refusal::InvalidNumber);
        self.change("direction", id, change, || json!({ "direction": direction.0 }))
    }

    pub(super) fn set_occlusion(
        &mut self,
        id: InstanceId,
        amount: f32,
        ramp: Seconds,
    ) -> Result<(), Refusal> {
        let is_valid = (0.0..=1.0).contains(&amount) && ramp.is_valid();
        let change =
            is_valid.then_some(Change::Occlusion(amount, ramp)).ok_or(Refusal::InvalidNumber);
        self.change(
            "occlusion",
            id,
            change,
            || json!({ "occlusion": short(amount), "fade": ramp.0 }),
        )
    }

    /// Counts and traces a command that was refused before it came to anything.
    pub(super) fn note<T>(
        &mut self,
        kind: &str,
        outcome: Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        outcome
            .inspect_err(|refusal| self.trace.add(self.now(), kind, Some(*refusal), || json!({})))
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
        let mut listeners = self.stage.listeners;
        let action = listeners.set(index, listener).map(|_| Action::Listener(index, listener));
        self.stage.command("listener", action, || json!({ "index": (index > 0).then_some(index), "position": listener.map(|it| it.position().0) }))?;
        self.stage.listeners = listeners;
        Ok(())
    }

    /// Turns the cone of an instance's event.
    pub fn set_direction(
        &mut self,
        instance: InstanceId,
        direction: impl Into<Position>,
    ) -> Result<(), Refusal> {
        self.stage.set_direction(instance, direction.into())
    }

    /// Moves an instance's occlusion, from 0 for clear to 1 for behind a wall. It gets quieter and duller.
    pub fn set_occlusion(
        &mut self,
        instance: InstanceId,
        amount: f32,
        ramp: Seconds,
    ) -> Result<(), Refusal> {
        self.stage.set_occlusion(instance, amount, ramp)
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
        let position = self.stage.note("anchor", position.into().checked())?;
        Ok(self.stage.add_anchor(position))
    }

    /// Moves an anchor. The sounds on it follow at the next [`update`](Self::update).
    pub fn set_anchor_position(
        &mut self,
        anchor: AnchorId,
        position: impl Into<Position>,
    ) -> Result<(), Refusal> {
        let moved = self.stage.set_anchor_position(anchor, position.into());
        self.stage.note("anchor", moved)
    }

    /// Removes an anchor. The sounds on it play on where it was.
    pub fn remove_anchor(&mut self, anchor: AnchorId) {
        self.stage.remove_anchor(anchor);
    }
}
