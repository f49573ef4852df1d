//! The part of a profile's entry that shapes a graph. Entries that agree in it share their graphs.

use std::hash::{Hash, Hasher};

use foley_core::{Metres, Rolloff, definition::Entry};
use foley_json::internal::Form;

/// Its keys are those of an [`Entry`].
#[derive(Clone, Debug, PartialEq, Form)]
#[form(serde)]
pub struct EntryShape {
    /// The entry's bus.
    bus: Option<String>,
    /// Whether the entry is placed.
    spatial: Option<bool>,
    /// The entry's least distance.
    min_distance: Option<Metres>,
    /// The entry's greatest distance.
    max_distance: Option<Metres>,
    /// The entry's rolloff.
    rolloff: Option<Rolloff>,
    /// Whether the entry is a loop.
    #[form(key = "loop")]
    looping: bool,
}

impl EntryShape {
    pub(super) fn of(entry: &Entry) -> Self {
        Self {
            bus: entry.bus.clone(),
            spatial: entry.spatial,
            min_distance: entry.min_distance,
            max_distance: entry.max_distance,
            rolloff: entry.rolloff.clone(),
            looping: entry.looping,
        }
    }

    /// An entry with this shape, and nothing else.
    pub(super) fn to_entry(&self) -> Entry {
        let mut entry = Entry::default();
        entry.bus = self.bus.clone();
        entry.spatial = self.spatial;
        entry.min_distance = self.min_distance;
        entry.max_distance = self.max_distance;
        entry.rolloff = self.rolloff.clone();
        entry.looping = self.looping;
        entry
    }
}

// Its numbers have been checked, so none is NaN.
impl Eq for EntryShape {}

impl Hash for EntryShape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.bus, self.spatial, self.looping).hash(state);
        [self.min_distance, self.max_distance]
            .map(|it| it.map(|metres| metres.0 as u32))
            .hash(state);
    }
}
