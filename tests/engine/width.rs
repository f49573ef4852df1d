//! Sounds that are wider than a point, and the listener of a third-person game.

use foley::{
    Document, Emit, Listener, Listening, Refusal, Seconds, Speakers,
    definition::{Cuboid, EmitterShape, Event, Turn},
};
use foley_tests::{
    measure::{amplitude, decibels, difference, peak, rms, worst_click},
    signal::{RATE, around, channels, frame, interleave, sides, sine},
    studio::{Studio, Take},
};
use serde_json::{Value, json};

use crate::{assert_near, clicks::CLICK_DB};

/// `pair` has 300 Hz on the left and 700 Hz on the right. The event `hum` is steady, at full level to 2 m.
fn studio(settings: Value) -> Studio {
    let pair = interleave(&[sine(RATE, 300.0, 1.0), sine(RATE, 700.0, 1.0)]);
    let event = |sound| json!({ "is3D": true, "distanceMin": 2, "distanceMax": 60, "clip": { "sound": sound, "loop": true } });
    Studio::new(settings)
        .file("pair", RATE, 2, &pair)
        .event("hum", event("dc"))
        .event("tone", event("sine"))
}

fn spread(studio: Studio, sound: &str, spread: Value) -> Studio {
    studio.event("it", json!({ "is3D": true, "distanceMin": 20, "spread": spread, "clip": { "sound": sound, "loop": true } }))
}

/// The level of a steady sound beside its own, and where it is from −1 on the left to 1 on the right.
pub fn level_and_side(stereo: &[f32]) -> (f64, f64) {
    let [left, right] = sides(stereo).map(|side| rms(&side) * rms(&side));
    ((left + right).sqrt() / 0.5, (right - left) / (left + right))
}

fn settled(take: &mut Take) -> (f64, f64) {
    take.wait(20);
    level_and_side(&take.game(1, |_, _| {}))
}

#[test]
fn spread_opens_a_sound_out_with_the_same_power() {
    for speakers in [Speakers::Stereo, Speakers::Surround51, Speakers::Surround714] {
        let mut strongest = Vec::new();
        for amount in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let studio =
                spread(studio(json!({ "speakers": speakers.name() })), "dc", json!(amount));
            let heard = studio.stereo(0.01, json!([{ "play": "it", "position": around(100.0) }]));
            let powers =
                Vec::from_iter(heard[..speakers.channels()].iter().map(|it| 4.0 * it * it));
            assert_near(powers.iter().sum::<f32>(), 1.0, 1e-4);
            strongest.push(peak(&powers));
        }
        let used = speakers.channels() - usize::from(speakers != Speakers::Stereo);
        assert!(strongest.is_sorted_by(|a, b| a > b), "{strongest:?}");
        assert_near(strongest[4], 1.0 / used as f64, 1e-4);
    }
}

#[test]
fn at_full_spread_stereo_is_level_in_both_ears_and_keeps_its_channels_apart() {
    for listening in [Listening::Speakers, Listening::Headphones] {
        let tones = |amount: f64| {
            let studio =
                spread(studio(json!({ "listening": listening.name() })), "pair", json!(amount));
            let heard = studio.stereo(0.3, json!([{ "play": "it", "position": around(70.0) }]));
            sides(&heard[2 * frame(0.1)..])
                .map(|ear| [300.0, 700.0].map(|hertz| amplitude(&ear, hertz)))
        };
        let [left, right] = tones(1.0);
        assert!(left[1] < 1e-4 && right[0] < 1e-4, "{listening:?}: {left:?} {right:?}");
        assert_near(decibels(left[0] / right[1]), 0.0, 0.5);
        assert_near(decibels(left[0] / 0.5), -3.0, 0.5);
        let [left, right] = tones(0.0);
        assert!(right[0] > left[0] && left[1] > 0.02, "{listening:?}: {left:?} {right:?}");
    }
}

#[test]
fn spread_follows_a_curve_of_distance_or_of_a_parameter_without_a_click() {
    let by_distance = spread(
        studio(json!({})),
        "dc",
        json!({ "parameter": "distance", "points": [[2, 1], [10, 0]] }),
    );
    for (metres, side) in [(2, 0.0), (6, 0.5), (10, 1.0)] {
        let heard = by_distance.stereo(0.01, json!([{ "play": "it", "position": [metres, 0, 0] }]));
        assert_near(level_and_side(&heard).1, side, 1e-4);
    }
    for listening in [Listening::Speakers, Listening::Headphones] {
        let settings = json!({ "listening": listening.name(), "parameters": [{ "name": "x" }] });
        let studio = spread(
            studio(settings),
            "pair",
            json!({ "parameter": "x", "points": [[0, 0], [1, 1]] }),
        );
        let timeline = json!([{ "play": "it", "position": around(90.0), "fadeIn": 0.05 }, { "at": 0.2, "parameter": "x", "value": 1 }]);
        let heard = studio.stereo(0.5, timeline);
        assert!(sides(&heard).iter().all(|ear| worst_click(ear) < CLICK_DB), "{listening:?}");
        assert_near(level_and_side(&heard[2 * frame(0.3)..]).1, 0.0, 0.06);
    }
}

#[test]
fn a_shape_is_as_loud_as_a_point_at_its_nearest_part_and_comes_from_there() {
    let turned = Cuboid::new([-20, -1, -1], [20, 1, 1]).turned(Turn::Degrees(90.0));
    let cases = [
        ([20, 0, 0], EmitterShape::Sphere(12.0), [8.0, 0.0, 0.0]),
        ([0, 0, 0], EmitterShape::Box(Cuboid::new([-30, -5, -2], [-6, 5, 50])), [-6.0, 0.0, 0.0]),
        ([5, 0, -15], EmitterShape::Box(turned), [4.0, 0.0, 0.0]),
        (
            [0, 0, 0],
            EmitterShape::Line(vec![
                [-7, 0, -500].into(),
                [-7, 0, 300].into(),
                [400, 0, 300].into(),
            ]),
            [-7.0, 0.0, 0.0],
        ),
        (
            [1, 0, 0],
            EmitterShape::Points(vec![[-40, 0, 0].into(), [4, 0, 0].into(), [0, 0, 45].into()]),
            [5.0, 0.0, 0.0],
        ),
    ];
    for (position, shape, nearest) in cases {
        let heard = |emit: Emit<'_>| {
            let mut take = studio(json!({})).start();
            take.engine.add_emitter(emit).unwrap();
            let heard = settled(&mut take);
            assert_eq!(take.engine.stats().voices, 1);
            heard
        };
        let (level, side) = heard(Emit::new("hum").position(position).shape(&shape));
        let point = heard(Emit::new("hum").position(nearest));
        assert_near(level, point.0, 1e-4);
        assert!((0.15..=1.0).contains(&(side / point.1)), "{shape:?}: {side}");
    }
}

#[test]
fn a_shape_widens_as_it_nears_and_surrounds_the_listener_inside() {
    for shape in [json!({ "sphere": 5 }), json!({ "box": [[-5, -5, -5], [5, 5, 5]] })] {
        let heard = |speakers: Speakers, x: i32| {
            let timeline = json!([{ "emitter": "hum", "position": [x, 0, 0], "shape": shape }]);
            let heard = studio(json!({ "speakers": speakers.name() })).stereo(0.4, timeline);
            heard[heard.len() - speakers.channels()..].to_vec()
        };
        let sides = [3, 6, 10, 40].map(|x| level_and_side(&heard(Speakers::Stereo, x)).1);
        assert!(
            sides.is_sorted() && sides[0].abs() < 1e-4 && sides[1] < 0.5 && sides[3] > 0.85,
            "{sides:?}"
        );
        heard(Speakers::Quad, 3).iter().for_each(|level| assert_near(*level, 0.25, 1e-4));
    }
}

#[test]
fn walking_through_a_shape_is_smooth() {
    let torches = (0..20)
        .map(|index| [4.0 * f64::from(index) - 40.0, 0.0, 2.0 - f64::from(index % 2) * 4.0].into());
    let bend = vec![[-9, 0, -9].into(), [0, 0, 3].into(), [9, 0, -9].into()];
    let shapes = [
        EmitterShape::Sphere(4.0),
        EmitterShape::Box(Cuboid::new([-3, -1, -1], [3, 1, 1])),
        EmitterShape::Line(bend),
        EmitterShape::Points(torches.collect()),
    ];
    for (shape, listening) in shapes.iter().flat_map(|it| [(it, "speakers"), (it, "headphones")]) {
        let mut take = studio(json!({ "listening": listening })).start();
        take.engine.add_emitter(Emit::new("tone").shape(shape)).unwrap();
        let heard = take.game(240, |engine, number| {
            engine.set_listener(Listener::at([number as f64 / 12.0 - 10.0, 0.0, 0.3])).unwrap();
        });
        for ear in channels(&heard, 2) {
            assert!(worst_click(&ear[frame(0.01)..]) < CLICK_DB, "{shape:?} on {listening}");
            // 25 ms is a whole number of cycles.
            let levels = Vec::from_iter(ear[frame(0.3)..].chunks_exact(frame(0.025)).map(rms));
            let step = levels.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
            assert!(peak(&ear) > 0.2 && step < 0.04, "{shape:?} on {listening}: {step}");
        }
    }
}

#[test]
fn a_long_river_wakes_when_any_part_of_it_comes_into_range_and_moves_with_its_emitter() {
    let river = EmitterShape::Line(vec![[0, 0, 0].into(), [5000, 0, 0].into()]);
    let mut take = studio(json!({})).start();
    let id =
        take.engine.add_emitter(Emit::new("hum").position([0, 0, -500]).shape(&river)).unwrap();
    take.game(100, |engine, number| {
        engine.set_listener(Listener::at([30.0 * number as f64, 0.0, 0.0])).unwrap()
    });
    assert_eq!(take.engine.stats().instances, 0);
    take.game(99, |engine, number| {
        engine.set_listener(Listener::at([3000.0, 0.0, -5.0 * number as f64])).unwrap()
    });
    assert_near(settled(&mut take).0, 0.2, 1e-3);
    take.engine.emitter_mut(id).set_position([0, 0, -494]).unwrap();
    assert_near(settled(&mut take).0, 0.5, 1e-3);

    let empty = EmitterShape::Points(Vec::new());
    assert_eq!(take.engine.emitter_mut(id).set_shape(Some(&empty)), Err(Refusal::InvalidNumber));
    assert_near(settled(&mut take).0, 0.5, 1e-3);
    take.engine.emitter_mut(id).set_shape(None).unwrap();
    assert_eq!(settled(&mut take).0, 0.0);
    take.engine.emitter_mut(id).set_shape(Some(&river)).unwrap();
    assert_near(settled(&mut take).0, 0.5, 1e-3);
    take.engine.emitter_mut(id).fade_out(Seconds(0.1)).unwrap();
    assert_eq!(settled(&mut take).0, 0.0);
}

#[test]
fn a_third_person_listener_takes_distance_from_the_character_and_direction_from_the_camera() {
    for listening in ["speakers", "headphones"] {
        let heard = |listener: Value, position: [i32; 3]| {
            studio(json!({ "listening": listening })).stereo(
                0.1,
                json!([{ "listener": listener }, { "play": "tone", "position": position }]),
            )
        };
        // From the camera it is 4 to the right and 3 ahead, and the character is 10 from it.
        let third = heard(json!({ "position": [14, 0, 0], "camera": [0, 0, 3] }), [4, 0, 0]);
        assert!(peak(&third) > 0.05 && difference(&third, &heard(json!({}), [8, 0, -6])) < 1e-5);
    }
}

#[test]
fn check_warns_of_a_spread_that_does_nothing() {
    let curve = json!({ "parameter": "distance", "points": [[500, 1], [900, 0]] });
    let flat = json!({ "spread": 1, "clip": { "sound": "dc" } }).to_string();
    let problems = foley::check(spread(studio(json!({})), "dc", curve).0, &[]).to_string()
        + &Event::from_json(flat.as_bytes()).problems.to_string();
    for expected in ["spread.points: the curve never moves", "spread: this does nothing without"] {
        assert!(problems.contains(expected), "{problems}");
    }
}
