//! What emitters and the queue cost.

use std::{hint::black_box, time::Instant};

use crossbeam_queue::ArrayQueue;
use foley::{Category, Cue, Emit, EmitterId, Engine, Listener, Priority};
use foley_tests::{
    allocator::{calls_during, held_bytes},
    signal::noise,
    studio::{Studio, Take},
};
use serde_json::json;

use crate::{
    Targets,
    timing::{Race, Timed, nanoseconds},
};

/// One emitter to each square of this many metres a side, which puts about 110 within their range.
const SPACING: f64 = 5.0;
const RANGE: f64 = 30.0;
const BUDGET: usize = 64;

fn studio(range: f64) -> Studio {
    Studio::plain().event("bird", json!({ "is3D": true, "distanceMax": range, "clip": { "sound": "noise", "loop": true, "gain": 0.1 } }))
}

fn scatter(count: usize) -> Vec<[f64; 3]> {
    let side = 2.0 * SPACING * (count as f64).sqrt();
    noise(7, 2 * count)
        .chunks(2)
        .map(|draws| [side * f64::from(draws[0]), 0.0, side * f64::from(draws[1])])
        .collect()
}

fn plant(engine: &mut Engine, points: &[[f64; 3]]) -> Vec<EmitterId> {
    let bird = engine.load("bird").unwrap();
    points
        .iter()
        .map(|point| engine.add_emitter(Emit::from(bird).position(*point)).unwrap())
        .collect()
}

/// A run of 12 m a second, back and forth over 200 m.
fn ears(frame: u32) -> [f64; 3] {
    [(f64::from(frame % 2000) * 0.2 - 200.0).abs() - 100.0, 0.0, 0.0]
}

/// The game thread's whole frame: the moves, the listener and the update. The audio is rendered untimed.
fn forest(count: usize, moving: usize, range: f64) -> Timed<'static> {
    let (Take { mut engine, mut renderer, .. }, mut points) =
        (studio(range).start(), scatter(count));
    let (ids, mut frame) = (plant(&mut engine, &points), 0);
    Box::new(move || {
        frame += 1;
        let time = nanoseconds(|| {
            for (id, point) in ids.iter().zip(&mut points).take(moving) {
                point[2] += if frame % 1000 < 500 { 0.2 } else { -0.2 };
                engine.emitter_mut(*id).set_position(*point).unwrap();
            }
            engine.set_listener(Listener::at(ears(frame))).unwrap();
            engine.update();
        });
        assert_eq!(engine.live_emitters().count(), BUDGET);
        renderer.render(&mut [0.0; 1600]);
        time
    })
}

/// Only the choice, with no stickiness and nothing played.
fn linear_scan(count: usize) -> Timed<'static> {
    let (points, mut near, mut frame) = (scatter(count), Vec::new(), 0);
    Box::new(move || {
        frame += 1;
        let ears = ears(frame);
        nanoseconds(|| {
            let squares = points.iter().map(|point| {
                (0..3)
                    .map(|axis| (point[axis] - ears[axis]) * (point[axis] - ears[axis]))
                    .sum::<f64>()
            });
            near.clear();
            near.extend(squares.zip(0u32..).filter(|(square, _)| *square < RANGE * RANGE));
            black_box(near.select_nth_unstable_by(BUDGET - 1, |a, b| a.0.total_cmp(&b.0)));
        })
    })
}

pub fn emitters(targets: &mut Targets) {
    let (names, mut frames): (Vec<_>, Vec<_>) = [
        ("10,000 emitters", forest(10_000, 0, RANGE)),
        ("100,000", forest(100_000, 0, RANGE)),
        ("1,000,000", forest(1_000_000, 0, RANGE)),
        ("a linear scan of 100,000", linear_scan(100_000)),
        ("100,000, with 1,000 moving", forest(100_000, 1000, RANGE)),
        ("100,000, all in range", forest(100_000, 0, 5000.0)),
    ]
    .into_iter()
    .unzip();
    let race = Race::of(&mut frames);
    for (index, name) in names.iter().enumerate() {
        println!("{name:<28}{:8.1} µs a frame", race.typical(|times| times[index]) / 1e3);
    }
    let (growth, gain) =
        (race.typical(|times| times[2] / times[0]), race.typical(|times| times[3] / times[1]));
    targets
        .judge(growth <= 2.0, format!("1,000,000 emitters cost {growth:.2} of 10,000, at most 2"));
    targets.judge(
        gain >= 20.0,
        format!("at 100,000 it is {gain:.0} times cheaper than a linear scan, at least 20"),
    );
    drop(frames);
    registering(targets);
}

fn registering(targets: &mut Targets) {
    type Order = fn(&mut Vec<[f64; 3]>);
    let orders: [(&str, Order); 3] = [
        ("random order", |_| {}),
        ("sorted order", |points| points.sort_by(|a, b| a[0].total_cmp(&b[0]))),
        ("one point", |points| points.fill([500.0; 3])),
    ];
    for (name, order) in orders {
        let register = |count: usize| {
            let (mut take, mut points) = (studio(RANGE).start(), scatter(count));
            order(&mut points);
            let (before, started) = (held_bytes(), Instant::now());
            drop(plant(&mut take.engine, &points));
            (started.elapsed().as_nanos() as f64, (held_bytes() - before) / count)
        };
        let race = Race::with(
            9,
            1,
            &mut [Box::new(|| register(10_000).0), Box::new(|| register(100_000).0)],
        );
        // From 10,000 to 100,000, n log n grows 12.5 times.
        let (growth, each) =
            (race.typical(|times| times[1] / times[0]), race.typical(|times| times[1]) / 1e5);
        targets.judge(growth <= 12.5, format!("{name}: ten times the emitters take {growth:.1} times as long to add, at most 12.5; {each:.0} ns each"));
        let bytes =
            [66_000, 100_000, 132_000].map(|count| register(count).1).into_iter().max().unwrap();
        targets.judge(
            bytes <= 160,
            format!("{name}: {bytes} bytes for each dormant emitter, at most 160"),
        );
    }
}

pub fn queue(targets: &mut Targets) {
    const PUSHES: usize = 1000;
    let submitting = |priority| -> Timed<'static> {
        let mut take = Studio::new(json!({ "queue": { "maxCommandsPerTick": PUSHES, "normalMaxPerTick": PUSHES, "spamMaxPerTick": PUSHES } })).start();
        let submitter = take.engine.submitter();
        let (object, cue) = (
            submitter.register(priority).unwrap(),
            Cue::new(take.engine.load("tick").unwrap()).category(Category::Impact),
        );
        Box::new(move || {
            let mut time = 0.0;
            let post = |index| {
                assert!(
                    submitter
                        .post(object, cue.position([black_box(index) as f64, 0.0, 1e6]))
                        .is_ok()
                )
            };
            assert_eq!(calls_during(|| time = nanoseconds(|| (0..PUSHES).for_each(post))), 0);
            take.engine.update();
            time
        })
    };
    // Crossbeam's push is not marked for inlining. Inside a post it is a call, so that is the measure; where
    // the compiler happens to inline it into a loop, it is about twice as fast.
    let (called, inlined) = (ArrayQueue::new(8192), ArrayQueue::new(8192));
    let push = black_box(
        ArrayQueue::<[u64; 7]>::push as fn(&ArrayQueue<[u64; 7]>, [u64; 7]) -> Result<(), [u64; 7]>,
    );
    let calling = Box::new(move || {
        let time = nanoseconds(|| {
            (0..PUSHES)
                .for_each(|index| assert!(push(&called, [black_box(index) as u64; 7]).is_ok()))
        });
        while called.pop().is_some() {}
        time
    });
    let looping = Box::new(move || {
        let time = nanoseconds(|| {
            (0..PUSHES)
                .for_each(|index| assert!(inlined.push([black_box(index) as i64; 7]).is_ok()))
        });
        while inlined.pop().is_some() {}
        time
    });
    let race =
        Race::of(&mut [calling, submitting(Priority::Normal), submitting(Priority::Spam), looping]);
    let [call, post, _, direct] =
        [0, 1, 2, 3].map(|index| race.typical(|times| times[index]) / PUSHES as f64);
    println!(
        "a post: {post:.1} ns; a bare crossbeam push of 56 bytes: {call:.1} ns as a call, {direct:.1} ns left to the optimiser"
    );
    for (index, name) in [(1, "a post"), (2, "a post of spam")] {
        let ratio = race.typical(|times| times[index] / times[0]);
        targets.judge(
            ratio <= 2.0,
            format!("{name}: {ratio:.2} of that call, at most 2, and no allocation"),
        );
    }

    let mut floods = [flood(4000), flood(40_000)];
    Race::with(20, 7, &mut floods);
    let before = held_bytes();
    let race = Race::of(&mut floods);
    let (ratio, grown) =
        (race.typical(|times| times[1] / times[0]), held_bytes().saturating_sub(before) >> 10);
    println!(
        "an update under 4,000 commands a frame: {:.0} µs",
        race.typical(|times| times[0]) / 1e3
    );
    targets.judge(
        ratio <= 1.15,
        format!("under ten times the flood it costs {ratio:.2} of that, the same within 15%"),
    );
    targets.judge(
        grown < 64,
        format!("700 more frames of both floods hold {grown} KiB more, under 64"),
    );
}

/// Times the update alone. The flood is posts and moves, on all three queues.
fn flood(commands: usize) -> Timed<'static> {
    let mut take = Studio::plain().start();
    let (submitter, tick) = (take.engine.submitter(), take.engine.load("tick").unwrap());
    let priorities = [Priority::Critical, Priority::Normal, Priority::Spam, Priority::Spam];
    let objects: Vec<_> = priorities
        .repeat(64)
        .into_iter()
        .map(|priority| submitter.register(priority).unwrap())
        .collect();
    Box::new(move || {
        for (index, object) in objects.iter().cycle().take(commands).enumerate() {
            let place = [(index % 31) as f64, 0.0, (index % 7) as f64];
            let _ = match index % 3 {
                0 => submitter.set_position(*object, place),
                _ => submitter
                    .post(*object, Cue::new(tick).category(Category::Impact).position(place))
                    .map(drop),
            };
        }
        let time = nanoseconds(|| {
            black_box(take.engine.update());
        });
        take.renderer.render(&mut [0.0; 512]);
        time
    })
}
