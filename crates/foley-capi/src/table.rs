//! Objects that C opens and closes, behind checked handles.
//!
//! No call waits for another. One that finds its object in use is told so, which keeps the audio thread from blocking,
//! and a callback that calls back in from deadlocking.

use std::sync::{PoisonError, RwLock, TryLockError};

use crate::result::{Failure, FoleyResult, Outcome};

const BAD_HANDLE: Failure =
    Failure::Plain(FoleyResult::BadHandle, "the handle is closed, or is not one of this kind");

struct Slot<T> {
    /// That of its latest object: the table's kind, a count of the slot's uses, and the slot's index.
    handle: u64,
    /// Boxed, since an engine is large and the table is a part of every download.
    object: Option<Box<T>>,
}

pub(crate) struct Table<T, const N: usize> {
    kind: u8,
    slots: [RwLock<Slot<T>>; N],
}

fn failure<G>(error: TryLockError<G>) -> Failure {
    match error {
        TryLockError::WouldBlock => {
            Failure::Plain(FoleyResult::Busy, "the object is in another call")
        }
        TryLockError::Poisoned(_) => {
            Failure::Plain(FoleyResult::Panic, "the object has panicked, and can only be closed")
        }
    }
}

impl<T, const N: usize> Table<T, N> {
    const INDICES: u64 = 1 << 16;

    /// No other table has this `kind`, and it is not zero.
    pub const fn new(kind: u8) -> Self {
        Self { kind, slots: [const { RwLock::new(Slot { handle: 0, object: None }) }; N] }
    }

    pub fn open(&self, object: T) -> Outcome<u64> {
        // Looking with a write lock would make calls on the other objects fail as busy.
        let free = self
            .slots
            .iter()
            .zip(0..)
            .filter(|(slot, _)| slot.try_read().is_ok_and(|it| it.object.is_none()));
        let mut taken = free.filter_map(|(slot, index)| {
            Some((slot.try_write().ok().filter(|it| it.object.is_none())?, index))
        });
        let (mut slot, index) =
            taken.next().ok_or(Failure::Plain(FoleyResult::Full, "too many of these are open"))?;
        slot.handle = slot.handle.max(u64::from(self.kind) << 56 | index) + Self::INDICES;
        slot.object = Some(Box::new(object));
        Ok(slot.handle)
    }

    fn slot(&self, handle: u64) -> Outcome<&RwLock<Slot<T>>> {
        self.slots
            .get((handle % Self::INDICES) as usize)
            .filter(|_| handle >> 56 == u64::from(self.kind))
            .ok_or(BAD_HANDLE)
    }

    /// Works on an object that no other call has.
    pub fn alone<R>(&self, handle: u64, work: impl FnOnce(&mut T) -> Outcome<R>) -> Outcome<R> {
        let slot = &mut *self.slot(handle)?.try_write().map_err(failure)?;
        work(slot.object.as_mut().filter(|_| slot.handle == handle).ok_or(BAD_HANDLE)?)
    }

    /// Works on an object that other calls may have too.
    pub fn shared<R>(&self, handle: u64, work: impl FnOnce(&T) -> Outcome<R>) -> Outcome<R> {
        let slot = self.slot(handle)?.try_read().map_err(failure)?;
        work(slot.object.as_ref().filter(|_| slot.handle == handle).ok_or(BAD_HANDLE)?)
    }

    pub fn close(&self, handle: u64) -> Outcome {
        let lock = self.slot(handle)?;
        let mut slot = match lock.try_write() {
            Err(TryLockError::Poisoned(poisoned)) => PoisonError::into_inner(poisoned),
            other => other.map_err(failure)?,
        };
        let is_its_own = slot.handle == handle;
        let object = slot.object.take_if(|_| is_its_own).ok_or(BAD_HANDLE)?;
        lock.clear_poison();
        drop((slot, object));
        Ok(())
    }
}
