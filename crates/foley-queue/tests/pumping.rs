//! The pump, against a backend that writes down what it is asked.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use foley_core::{
    Backend, InstanceId, Launch, ParameterId, PlayableId, Position, Refusal, Seconds,
    definition::QueueSettings,
};
use foley_queue::{Category, Cue, Priority, Pump};

const PRIORITIES: [Priority; 3] = [Priority::Critical, Priority::Normal, Priority::Spam];

#[derive(Default)]
struct Log {
    started: Vec<Launch>,
    stopped: Vec<InstanceId>,
    positions: Vec<f64>,
    values: Vec<f32>,
}

impl Backend for Log {
    fn start(&mut self, launch: &Launch) -> Result<InstanceId, Refusal> {
        self.started.push(*launch);
        Ok(InstanceId::new(self.started.len() as u32 - 1, 0))
    }

    fn stop(&mut self, instance: InstanceId, _: Option<Seconds>) {
        self.stopped.push(instance);
    }

    fn set_position(&mut self, _: InstanceId, position: Position) -> Result<(), Refusal> {
        self.positions.push(position.0[0]);
        Ok(())
    }

    fn set_parameter(
        &mut self,
        _: Option<InstanceId>,
        _: ParameterId,
        value: f32,
    ) -> Result<(), Refusal> {
        self.values.push(value);
        Ok(())
    }
}

fn tick(pump: &mut Pump) -> Log {
    let mut log = Log::default();
    pump.tick(&mut log);
    let counters = pump.counters();
    assert_eq!(counters.enqueued.total(), counters.pending.total() + counters.settled());
    log
}

#[test]
fn eight_threads_lose_no_critical_command_keep_their_order_and_add_up() {
    const EACH: u32 = 125_000;
    let mut pump = Pump::new(&QueueSettings::default());
    let running = AtomicUsize::new(8);
    // The event of a post is its thread, its queue and its number.
    let produce = |submitter: foley_queue::Submitter, thread: u32| {
        let objects = PRIORITIES.map(|priority| submitter.register(priority).unwrap());
        let (mut accepted, mut refused, mut posts) =
            ([0u64; 3], [0u64; 3], [const { Vec::new() }; 3]);
        for number in 0..EACH {
            let (queue, event) =
                (number as usize % 3, PlayableId(thread << 24 | (number % 3) << 20 | number));
            let outcome = match number % 7 {
                0 => submitter.set_position(objects[queue], [number; 3]),
                1 => submitter.set_parameter(objects[queue], ParameterId(0), 1.0),
                _ => submitter.post(objects[queue], event).map(|_| posts[queue].push(event)),
            };
            match outcome {
                Ok(()) => accepted[queue] += 1,
                Err(refusal) => {
                    assert_eq!(refusal, Refusal::Full);
                    refused[queue] += 1;
                    if queue == 0 {
                        std::thread::yield_now();
                    }
                }
            }
        }
        running.fetch_sub(1, SeqCst);
        (accepted, refused, posts)
    };
    let mut heard: [[Vec<PlayableId>; 3]; 8] = Default::default();
    let reports = std::thread::scope(|scope| {
        let spawn = |thread| {
            let submitter = pump.submitter();
            scope.spawn(move || produce(submitter, thread))
        };
        let threads: Vec<_> = (0..8).map(spawn).collect();
        while running.load(SeqCst) > 0 || pump.counters().pending.total() > 0 {
            for Launch { playable, ticket, .. } in tick(&mut pump).started {
                heard[playable.0 as usize >> 24][playable.0 as usize >> 20 & 3].push(playable);
                pump.ended(ticket);
            }
        }
        threads.into_iter().map(|thread| thread.join().unwrap()).collect::<Vec<_>>()
    });

    for ((_, _, posts), heard) in reports.iter().zip(&heard) {
        assert!(posts[..2] == heard[..2]);
        let mut spam = posts[2].iter();
        assert!(heard[2].iter().all(|event| spam.any(|posted| posted == event)));
    }
    let counters = pump.counters();
    let [accepted, refused] = [0, 1].map(|part| {
        [0, 1, 2].map(|queue| reports.iter().map(|it| [it.0, it.1][part][queue]).sum::<u64>())
    });
    assert_eq!(
        [counters.enqueued, counters.refused_full].map(|it| [it.critical, it.normal, it.spam]),
        [accepted, refused]
    );
    assert_eq!(counters.settled() + counters.refused_full.total(), 1_000_000);
    assert_eq!(counters.posted as usize, heard.iter().flatten().map(Vec::len).sum::<usize>());
    assert!(accepted[0] >= 8192 && counters.failed == 0);
}

/// How many of each queue a tick plays, and how many it drops, with this many waiting.
fn shares(waiting: [u32; 3]) -> ([usize; 3], u64, Option<u32>) {
    let mut pump = Pump::new(&QueueSettings::default());
    let mut thresholds = pump.thresholds();
    (
        thresholds.max_commands_per_tick,
        thresholds.critical_min_per_tick,
        thresholds.normal_max_per_tick,
    ) = (20, 5, 10);
    (thresholds.spam_max_per_tick, thresholds.spam_drop_per_tick, thresholds.max_pending_spam) =
        (3, 7, 30);
    pump.set_thresholds(thresholds);
    let object = pump.submitter().register(Priority::Normal).unwrap();
    for (queue, count) in (0..).zip(waiting) {
        for number in 0..count {
            let posted = pump.submitter().post(
                object,
                Cue::new(PlayableId(1000 * queue + number)).priority(PRIORITIES[queue as usize]),
            );
            assert_eq!(posted.is_ok(), queue < 2 || number < 30);
        }
    }
    let events: Vec<_> = tick(&mut pump).started.iter().map(|launch| launch.playable.0).collect();
    let first_spam = events.iter().find_map(|event| event.checked_sub(2000));
    (
        [0, 1, 2].map(|queue| events.iter().filter(|event| *event / 1000 == queue).count()),
        pump.counters().dropped,
        first_spam,
    )
}

#[test]
fn a_tick_is_shared_out_as_the_thresholds_say() {
    assert_eq!(shares([100, 0, 0]), ([20, 0, 0], 0, None));
    assert_eq!(shares([100, 100, 100]), ([7, 10, 3], 7, Some(7)));
    assert_eq!(shares([1, 2, 9]), ([1, 2, 3], 0, Some(0)));
    assert_eq!(shares([0, 100, 5]), ([0, 10, 3], 2, Some(2)));
}

#[test]
fn only_the_last_value_and_position_of_a_batch_survive() {
    let mut pump = Pump::new(&QueueSettings::default());
    let submitter = pump.submitter();
    let objects =
        [Priority::Normal, Priority::Spam].map(|priority| submitter.register(priority).unwrap());
    objects.iter().for_each(|object| assert!(submitter.post(*object, PlayableId(0)).is_ok()));
    tick(&mut pump);
    for (step, object) in (1..=6).zip(objects.iter().cycle()) {
        submitter.set_position(*object, [step, 0, 0]).unwrap();
        submitter.set_parameter(*object, ParameterId(0), step as f32).unwrap();
        submitter.set_parameter(objects[0], ParameterId(1), 10.0 * step as f32).unwrap();
    }
    let (log, counters) = (tick(&mut pump), pump.counters());
    assert_eq!((log.positions, log.values), (vec![5.0, 6.0], vec![5.0, 60.0, 6.0]));
    assert_eq!((counters.coalesced_positions, counters.coalesced_parameters), (4, 9));
}

#[test]
fn impacts_merge_by_event_and_cell_unless_they_are_critical() {
    let mut pump = Pump::new(&QueueSettings::default());
    let (submitter, object) =
        (pump.submitter(), pump.submitter().register(Priority::Spam).unwrap());
    let impact = |event, x: f64, strength| {
        Cue::new(PlayableId(event))
            .category(Category::Impact)
            .position([x, 0.0, 0.0])
            .strength(strength)
    };
    let cues = [
        impact(0, 0.1, 1.0),
        impact(0, 1.9, 3.0),
        impact(0, 1.0, 2.0).priority(Priority::Normal),
        impact(0, -0.1, 4.0),
        impact(1, 0.1, 5.0),
        impact(0, 0.1, 0.5).priority(Priority::Critical),
        impact(0, 0.1, 0.7).category(Category::Ambient),
    ];
    cues.into_iter().for_each(|cue| assert!(submitter.post(object, cue).is_ok()));
    submitter.stop(submitter.post(object, impact(0, 0.1, 9.0)).unwrap(), None).unwrap();
    assert_eq!(
        tick(&mut pump).started.iter().map(|launch| launch.volume.0).collect::<Vec<_>>(),
        [0.5, 3.0, 4.0, 5.0, 0.7]
    );
    assert_eq!((pump.counters().aggregated_impacts, pump.counters().cancelled), (2, 1));
}

#[test]
fn a_stop_finds_its_post_before_or_after_it_plays_and_an_object_outlives_its_posts() {
    let mut settings = QueueSettings::default();
    (settings.thresholds.normal_max_per_tick, settings.sizes.max_objects) = (1, 1);
    let mut pump = Pump::new(&settings);
    let (submitter, mut log) = (pump.submitter(), Log::default());
    let object = submitter.register(Priority::Normal).unwrap();
    let posts: Vec<_> =
        (0..50).map(|event| submitter.post(object, PlayableId(event)).unwrap()).collect();
    submitter.unregister(object).unwrap();
    pump.tick(&mut log);
    [0, 48].into_iter().for_each(|index| submitter.stop(posts[index], None).unwrap());
    assert_eq!(submitter.register(Priority::Normal), Err(Refusal::Full));
    (0..60).for_each(|_| assert!(pump.tick(&mut log).is_none()));
    assert_eq!(
        (log.started.len(), log.started[48].playable, &log.stopped[..]),
        (49, PlayableId(49), &[InstanceId::new(0, 0)][..])
    );
    assert!(submitter.register(Priority::Normal).is_ok_and(|next| next != object));
}
