//! What submitters and the pump both hold.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};

use crossbeam_queue::ArrayQueue;
use foley_core::{definition::QueueSettings, limits};

use crate::{ObjectId, command::Command, state::Mailbox};

/// No object has this id, as no priority has the bits 3.
pub(crate) const VACANT: u64 = u64::MAX;

/// On a cache line of its own, since every thread writes it.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Busy(pub AtomicU64);

pub(crate) struct Shared {
    /// By priority.
    pub queues: [ArrayQueue<Command>; 3],
    pub values: Mailbox,
    pub max_pending_spam: AtomicUsize,
    /// The id that each slot answers to.
    pub objects: Box<[AtomicU64]>,
    /// Each free slot, and its next generation.
    pub vacancies: ArrayQueue<(u32, u32)>,
    /// Unregistered objects. A slot is not vacant again until it has left here, so all fit.
    pub retired: ArrayQueue<ObjectId>,

    pub refused_full: [Busy; 3],
    pub refused_invalid: Busy,
}

impl Shared {
    pub fn new(settings: &QueueSettings) -> Self {
        let capacity = settings.sizes.capacity.clamp(1, limits::QUEUED) as usize;
        let objects = settings.sizes.max_objects.clamp(1, limits::OBJECTS);
        let vacancies = ArrayQueue::new(objects as usize);
        for slot in 0..objects {
            let _ = vacancies.push((slot, 0));
        }
        Self {
            queues: [(); 3].map(|()| ArrayQueue::new(capacity)),
            values: Mailbox::new(objects as usize, capacity),
            max_pending_spam: AtomicUsize::new(settings.thresholds.max_pending_spam as usize),
            objects: (0..objects).map(|_| AtomicU64::new(VACANT)).collect(),
            vacancies,
            retired: ArrayQueue::new(objects as usize),

            refused_full: Default::default(),
            refused_invalid: Busy::default(),
        }
    }

    #[inline]
    pub fn is_registered(&self, object: ObjectId) -> bool {
        object.0 != VACANT
            && self.objects.get(object.slot()).is_some_and(|id| id.load(SeqCst) == object.0)
    }
}
