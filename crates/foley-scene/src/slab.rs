//! Generational storage. Unlike `slotmap`, it grows by eighths, which bounds the bytes for each item.

use foley_core::Ticket;

pub(crate) const NONE: u32 = u32::MAX;

/// Makes room for `wanted` items in all, with little to spare.
pub(crate) fn grow<T>(items: &mut Vec<T>, wanted: usize) {
    if wanted > items.capacity() {
        items.reserve_exact(wanted + wanted / 8 + 16 - items.len());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub slot: u32,
    generation: u32,
}

impl From<Key> for Ticket {
    fn from(key: Key) -> Self {
        Self(u64::from(key.generation) << 32 | u64::from(key.slot))
    }
}

impl From<Ticket> for Key {
    fn from(Ticket(bits): Ticket) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

struct Slot<T> {
    generation: u32,
    next_free: u32,
    value: Option<T>,
}

pub(crate) struct Slab<T> {
    slots: Vec<Slot<T>>,
    first_free: u32,
    len: usize,
}

impl<T> Default for Slab<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), first_free: NONE, len: 0 }
    }
}

impl<T> Slab<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// One more than the highest slot that has been used.
    pub fn slots(&self) -> u32 {
        self.slots.len() as u32
    }

    /// The key that the next insertion gives.
    pub fn next_key(&self) -> Key {
        self.slots.get(self.first_free as usize).map_or(
            Key { slot: self.slots(), generation: 0 },
            |free| Key { slot: self.first_free, generation: free.generation },
        )
    }

    pub fn insert(&mut self, value: T) -> Key {
        let key = self.next_key();
        match self.slots.get_mut(key.slot as usize) {
            Some(free) => (self.first_free, free.value) = (free.next_free, Some(value)),
            None => {
                grow(&mut self.slots, key.slot as usize + 1);
                self.slots.push(Slot { generation: 0, next_free: NONE, value: Some(value) });
            }
        }
        self.len += 1;
        key
    }

    pub fn remove(&mut self, key: Key) -> Option<T> {
        self.get(key)?;
        let slot = &mut self.slots[key.slot as usize];
        slot.generation = slot.generation.wrapping_add(1);
        slot.next_free = std::mem::replace(&mut self.first_free, key.slot);
        self.len -= 1;
        slot.value.take()
    }

    pub fn get(&self, key: Key) -> Option<&T> {
        self.slots
            .get(key.slot as usize)
            .filter(|it| it.generation == key.generation)?
            .value
            .as_ref()
    }

    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        let slot = self.slots.get_mut(key.slot as usize);
        slot.filter(|it| it.generation == key.generation)?.value.as_mut()
    }

    /// The key of whatever is in `slot`.
    pub fn key(&self, slot: u32) -> Option<Key> {
        let held = self.slots.get(slot as usize).filter(|it| it.value.is_some())?;
        Some(Key { slot, generation: held.generation })
    }
}

/// For slots that are known to be in use.
impl<T> std::ops::Index<u32> for Slab<T> {
    type Output = T;

    fn index(&self, slot: u32) -> &T {
        self.slots[slot as usize].value.as_ref().expect("the slot is in use")
    }
}

impl<T> std::ops::IndexMut<u32> for Slab<T> {
    fn index_mut(&mut self, slot: u32) -> &mut T {
        self.slots[slot as usize].value.as_mut().expect("the slot is in use")
    }
}
