//! Points that instances follow.

use foley_core::{AnchorId, Position, Refusal};
use slotmap::{DefaultKey, SlotMap};

use super::keys::{join, split};

struct Anchor {
    position: Position,
    has_moved: bool,
}

#[derive(Default)]
pub(crate) struct Anchors {
    all: SlotMap<DefaultKey, Anchor>,
    have_moved: bool,
}

fn key(id: AnchorId) -> DefaultKey {
    join(id.slot(), id.generation())
}

impl Anchors {
    pub fn add(&mut self, position: Position) -> AnchorId {
        let (slot, generation) = split(self.all.insert(Anchor { position, has_moved: false }));
        AnchorId::new(slot, generation)
    }

    pub fn remove(&mut self, id: AnchorId) {
        self.all.remove(key(id));
    }

    pub fn position(&self, id: AnchorId) -> Result<Position, Refusal> {
        self.all.get(key(id)).map(|anchor| anchor.position).ok_or(Refusal::Stale)
    }

    pub fn set_position(&mut self, id: AnchorId, position: Position) -> Result<(), Refusal> {
        let anchor = self.all.get_mut(key(id)).ok_or(Refusal::Stale)?;
        anchor.has_moved |= anchor.position != position.checked()?;
        anchor.position = position;
        self.have_moved |= anchor.has_moved;
        Ok(())
    }

    /// Whether any has moved since they were last [settled](Self::settle).
    pub fn have_moved(&self) -> bool {
        self.have_moved
    }

    /// Where one is, if it has moved since then.
    pub fn new_position(&self, id: AnchorId) -> Option<Position> {
        self.all.get(key(id)).filter(|anchor| anchor.has_moved).map(|anchor| anchor.position)
    }

    /// Notes that every instance has been told of the moves so far.
    pub fn settle(&mut self) {
        self.all.values_mut().for_each(|anchor| anchor.has_moved = false);
        self.have_moved = false;
    }
}
