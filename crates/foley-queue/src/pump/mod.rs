//! The side that the game thread holds.

mod batch;
mod history;
mod objects;
mod values;

use std::{
    collections::{HashMap, HashSet, VecDeque},
    sync::{Arc, atomic::Ordering::Relaxed},
};

use foley_core::{
    Backend, ParameterId, PlayableId,
    definition::{QueueSettings, Thresholds},
};

use crate::{
    ByPriority, Counters, ObjectId, PlayingId, Priority, Submitter, command::Command,
    shared::Shared, state::Setting,
};
use objects::{Object, Playing};

/// A count of commands taken from each queue. Once it is reached, all that were pending when it was
/// noted are gone.
type Watermark = [u64; 3];

/// Takes commands from the queues to a [`Backend`]. Tell it of each instance's end with
/// [`ended`](Self::ended).
pub struct Pump {
    shared: Arc<Shared>,
    thresholds: Thresholds,
    counters: Counters,
    taken: Watermark,
    ticks: u64,
    logged: Counters,
    objects: Vec<Object>,

    playing: HashMap<PlayingId, Playing>,
    /// Stops that found nothing playing, kept for as long as their post could be in its queue.
    early_stops: HashSet<PlayingId>,
    stop_expiries: [VecDeque<(u64, PlayingId)>; 3],
    retiring: VecDeque<(Watermark, ObjectId)>,
    batch: Vec<Command>,
    /// This tick's values, and by priority how many there have been in all.
    settings: Vec<Setting>,
    values_taken: [u64; 3],
    globals: history::Parameters,
    /// The parameters of the post that is being started.
    first_values: Vec<(ParameterId, f32)>,
    /// No waiting post has a lower epoch. It rises to each of the next as its watermark is reached.
    oldest_post: u64,
    next_oldest_posts: VecDeque<(Watermark, u64)>,
    /// The place in the batch of the strongest impact of each event in each cell.
    impacts: HashMap<(PlayableId, batch::Cell), (f32, usize)>,
}

impl Pump {
    /// Allocates the queues.
    pub fn new(settings: &QueueSettings) -> Self {
        Self {
            shared: Arc::new(Shared::new(settings)),
            thresholds: settings.thresholds,
            counters: Counters::default(),
            taken: [0; 3],
            ticks: 0,
            logged: Counters::default(),
            objects: Vec::new(),

            playing: HashMap::new(),
            early_stops: HashSet::new(),
            stop_expiries: Default::default(),
            retiring: VecDeque::new(),
            batch: Vec::new(),
            settings: Vec::new(),
            values_taken: [0; 3],
            globals: Default::default(),
            first_values: Vec::new(),
            oldest_post: 1,
            next_oldest_posts: VecDeque::new(),
            impacts: HashMap::new(),
        }
    }

    /// A handle for any thread.
    pub fn submitter(&self) -> Submitter {
        Submitter(self.shared.clone())
    }

    /// How much it takes in a tick.
    pub fn thresholds(&self) -> Thresholds {
        self.thresholds
    }

    /// Changes how much it takes in a tick.
    pub fn set_thresholds(&mut self, thresholds: Thresholds) {
        self.shared.max_pending_spam.store(thresholds.max_pending_spam as usize, Relaxed);
        self.thresholds = thresholds;
    }

    /// What has become of the commands so far.
    pub fn counters(&self) -> Counters {
        let (queued, values) =
            (self.pending(), [0, 1, 2].map(|queue| self.shared.values.counts(queue)));
        let taken = |queue: usize| self.taken[queue] + self.values_taken[queue];
        let pending =
            |queue: usize| queued[queue] + values[queue].0.saturating_sub(self.values_taken[queue]);
        Counters {
            enqueued: ByPriority::from_fn(|queue| taken(queue) + pending(queue)),
            pending: ByPriority::from_fn(pending),
            refused_full: ByPriority::from_fn(|queue| {
                self.shared.refused_full[queue].0.load(Relaxed) + values[queue].1
            }),
            refused_invalid: self.shared.refused_invalid.0.load(Relaxed),
            ..self.counters
        }
    }

    /// Once a frame: carries out one batch. Every `log_every_ticks`, if the counters have moved, it logs
    /// them through `log` and returns them.
    pub fn tick(&mut self, backend: &mut impl Backend) -> Option<Counters> {
        let most = self.thresholds.max_commands_per_tick;
        for _ in 0..most {
            let Some(object) = self.shared.retired.pop() else { break };
            self.retiring.push_back((self.watermark(), object));
        }
        let epoch = self.shared.values.epoch.of_next_post();
        if self.next_oldest_posts.back().map_or(self.oldest_post, |(_, known)| *known) < epoch {
            self.next_oldest_posts.push_back((self.watermark(), epoch));
        }
        // Values are taken after the posts, so all that were set before those are among them.
        self.take_batch();
        self.set_values(backend);
        self.run_batch(backend);
        for (expiries, taken) in self.stop_expiries.iter_mut().zip(self.taken) {
            while let Some((_, playing)) = expiries.pop_front_if(|(mark, _)| *mark <= taken) {
                self.early_stops.remove(&playing);
            }
        }
        let taken = self.taken;
        let is_reached = |mark: &Watermark| (0..3).all(|queue| mark[queue] <= taken[queue]);
        while let Some((_, epoch)) =
            self.next_oldest_posts.pop_front_if(|(mark, _)| is_reached(mark))
        {
            self.oldest_post = epoch;
        }
        while let Some((_, object)) = self.retiring.pop_front_if(|(mark, _)| is_reached(mark)) {
            self.release(object, backend);
        }

        self.ticks += 1;
        let counters = self
            .ticks
            .is_multiple_of(self.thresholds.log_every_ticks.into())
            .then(|| self.counters())?;
        (std::mem::replace(&mut self.logged, counters) != counters).then(|| {
            log::info!("{counters}");
            counters
        })
    }

    fn pending(&self) -> [u64; 3] {
        self.shared.queues.each_ref().map(|queue| queue.len() as u64)
    }

    fn watermark(&self) -> Watermark {
        let pending = self.pending();
        std::array::from_fn(|queue| self.taken[queue] + pending[queue])
    }

    fn pop(&mut self, queue: Priority) -> Option<Command> {
        self.shared.queues[queue as usize].pop().inspect(|_| self.taken[queue as usize] += 1)
    }

    fn take_batch(&mut self) {
        let ([critical, normal, spam], limits) = (self.pending(), self.thresholds);
        let mut room = u64::from(limits.max_commands_per_tick);
        let mut grant = |waiting: u64, most: u32| {
            let granted = waiting.min(most.into()).min(room);
            room -= granted;
            granted
        };
        let owed = grant(critical, limits.critical_min_per_tick);
        let from_normal = grant(normal, limits.normal_max_per_tick);
        let from_spam = grant(spam, limits.spam_max_per_tick);
        let from_critical = owed + grant(critical - owed, u32::MAX);
        if critical + normal + spam > limits.max_commands_per_tick.into() {
            for _ in 0..(spam - from_spam).min(limits.spam_drop_per_tick.into()) {
                self.counters.dropped += u64::from(self.pop(Priority::Spam).is_some());
            }
        }
        for (queue, count) in Priority::ALL.into_iter().zip([from_critical, from_normal, from_spam])
        {
            for _ in 0..count {
                let command = self.pop(queue);
                self.batch.extend(command);
            }
        }
    }
}
