//! The game thread's frame among many rooms. The listener and all 256 voices move, and a door swings.

use foley::{
    Listener, Play,
    definition::{Portal, Room},
};
use foley_tests::{measure::rms, signal::noise, studio::Studio};
use serde_json::json;

use crate::{
    Targets,
    peers::VOICES,
    timing::{Race, Timed, nanoseconds},
};

/// A room's width and depth in metres.
const SIZE: f64 = 10.0;
const REVERBS: i32 = 4;

/// A grid of rooms around the origin, each with a door in its east wall and another in its south. So there are twice
/// as many portals as rooms. The voices are scattered over an `area` of so many metres each way.
fn frame([columns, rows]: [i32; 2], area: [f64; 2]) -> Timed<'static> {
    let buses = (0..REVERBS)
        .map(|bus| json!({ "name": bus.to_string(), "effects": [{ "type": "reverb" }] }));
    let event = json!({ "is3D": true, "distanceMin": 4, "distanceMax": 50, "clip": { "sound": "noise", "loop": true, "gain": 0.2 } });
    let mut take =
        Studio::new(json!({ "buses": Vec::from_iter(buses) })).event("it", event).start();
    let name = |column: i32, row: i32| {
        if column < columns && row < rows {
            format!("{column} {row}")
        } else {
            Room::OUTDOORS.to_owned()
        }
    };
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let [x, z] = [(column, columns), (row, rows)]
            .map(|(at, of)| SIZE * (f64::from(at) - f64::from(of) / 2.0));
        let (own, room) = (name(column, row), Room::new([x, -2.0, z], [x + SIZE, 2.0, z + SIZE]));
        take.engine.set_room(&own, &room.reverb(&((column + row) % REVERBS).to_string())).unwrap();
        let doors = [
            ("east", name(column + 1, row), [x + SIZE, 0.0, z + 4.0]),
            ("south", name(column, row + 1), [x + 6.0, 0.0, z + SIZE]),
        ];
        for (wall, beyond, position) in doors {
            take.engine
                .set_portal(&format!("{own} {wall}"), &Portal::new([&own, &beyond], position))
                .unwrap();
        }
    }
    let voices = Vec::from_iter((0..VOICES as u64).map(|seed| {
        // Each draw is within ±0.25.
        let draws = noise(seed, 2);
        let [x, z] = [0, 1].map(|axis| 2.0 * area[axis] * f64::from(draws[axis]));
        (take.engine.play(Play::new("it").position([x, 0.0, z])).unwrap(), x, z)
    }));
    let (door, mut number) = (format!("{} east", name(columns / 2, rows / 2)), 0.0);
    Box::new(move || {
        number += 1.0;
        let (sine, cosine) = libm::sincos(0.01 * number);
        let time = nanoseconds(|| {
            take.engine.set_listener(Listener::at([4.0 * sine, 0.0, 4.0 * cosine])).unwrap();
            assert_eq!(take.engine.set_portal_open(&door, sine.abs() as f32).is_ok(), rows > 0);
            for (voice, x, z) in &voices {
                take.engine.set_position(*voice, [x + 0.5 * cosine, 0.0, z + 0.5 * sine]).unwrap();
            }
            take.engine.update();
        });
        let mut output = [0.0; 1600];
        take.renderer.render(&mut output);
        assert!(rms(&output) > 1e-3 && take.engine.stats().instances == VOICES as u64);
        time
    })
}

pub fn growth(targets: &mut Targets) {
    const TEN: [f64; 2] = [49.0, 19.0];
    let mut frames = [
        frame([5, 2], TEN),
        frame([25, 40], TEN),
        frame([25, 40], [60.0; 2]),
        frame([125, 80], TEN),
        frame([0, 0], TEN),
    ];
    let race = Race::of(&mut frames);
    let names =
        ["10 rooms", "1,000 rooms", "1,000, with voices in 40 of them", "10,000 rooms", "no rooms"];
    for (index, name) in names.iter().enumerate() {
        println!("{name:<34}{:7.1} µs a frame", race.typical(|times| times[index]) / 1e3);
    }
    for index in [1, 2] {
        let ratio = race.typical(|times| times[index] / times[0]);
        targets.judge(
            ratio <= 2.0,
            format!("{}: {ratio:.2} times the cost of ten, at most 2", names[index]),
        );
    }
}
