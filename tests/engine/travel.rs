//! What happens to a sound on its way: cones, Doppler, air, walls and several listeners.

use foley::{Emit, Engine, Listener, Metres, Play, Position};
use foley_tests::{
    measure::{amplitude, decibels, worst_click},
    signal::{RATE, frame, side, sine},
    studio::{Studio, Take},
};
use serde_json::{Value, json};

use crate::assert_near;

/// The event `it`: a loop that is at full level everywhere near.
fn studio(sound: &str, mut event: Value) -> Studio {
    let wide = json!({ "is3D": true, "distanceMin": 500, "distanceMax": 1000, "clip": { "sound": sound, "loop": true } });
    event.as_object_mut().unwrap().extend(wide.as_object().unwrap().clone());
    let both = sine(RATE, 200.0, 1.0)
        .iter()
        .zip(sine(RATE, 8000.0, 1.0))
        .map(|(low, high)| 0.5 * (low + high))
        .collect();
    Studio::new(json!({ "scene": { "raysPerFrame": 8 } })).sound("both", both).event("it", event)
}

/// From the first and last upward zero crossings.
fn hertz(samples: &[f32]) -> f64 {
    let crossings =
        samples.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<_> =
        crossings.map(|(at, pair)| at as f64 + f64::from(pair[0] / (pair[0] - pair[1]))).collect();
    f64::from(RATE) * (times.len() - 1) as f64 / (times[times.len() - 1] - times[0])
}

#[test]
fn a_cone_is_full_in_front_and_falls_to_its_outer_gain_behind() {
    let studio = studio("dc", json!({ "cone": { "inner": 60, "outer": 180, "outerGain": 0.2 } }));
    for (degrees, gain) in [(0.0f64, 1.0), (29.0, 1.0), (60.0, 0.6), (90.0, 0.2), (180.0, 0.2)] {
        let (x, z) = libm::sincos(degrees.to_radians());
        let heard = studio.left(
            0.1,
            json!([{ "emitter": "it", "as": "e", "position": [0, 0, -5], "direction": [0, 1, 0] },
            { "at": 0.02, "set": "e", "direction": [x, 0, z] }]),
        );
        assert_near(heard[frame(0.09)], 0.5 * gain * 0.5f64.sqrt(), 1e-4);
    }
}

fn fly(position: impl Fn(usize) -> f64) -> Vec<f32> {
    let mut take = studio("sine", json!({ "doppler": true })).start();
    let source = take.engine.play(Play::new("it").position([0.0, 0.0, position(0)])).unwrap();
    take.frames(90, |engine, number| {
        engine.set_position(source, [0.0, 0.0, position(number)]).unwrap()
    })
}

#[test]
fn doppler_follows_the_speed_steadily_though_positions_come_once_a_frame() {
    for speed in [-30.0, 2.0, 30.0, 100.0] {
        let heard = fly(|number| 100.0 + speed * number as f64 / 60.0);
        for part in heard[frame(0.7)..].chunks_exact(frame(0.02)) {
            assert_near(hertz(part), 440.0 * 343.0 / (343.0 + speed), 1.0);
        }
        assert!(worst_click(&heard[100..]) < -60.0);
    }
}

#[test]
fn a_teleport_does_not_shriek() {
    for (speed, jump) in [(0.0, 2.0), (0.0, -95.0), (0.0, 300.0), (10.0, 20.0)] {
        let heard = fly(|number| {
            100.0 + speed * number as f64 / 60.0 + if number > 50 { jump } else { 0.0 }
        });
        for part in heard[frame(0.7)..].chunks_exact(frame(0.02)) {
            assert_near(hertz(part), 440.0 * 343.0 / (343.0 + speed), 2.5);
        }
    }
}

#[test]
fn air_dulls_with_distance_and_leaves_the_bass() {
    let studio = studio("both", json!({ "airAbsorption": true }));
    let levels = |metres: f64| {
        let heard = studio.left(0.3, json!([{ "play": "it", "position": [-metres, 0, 0] }]));
        [200.0, 8000.0].map(|hertz| decibels(amplitude(&heard[frame(0.1)..], hertz) / 0.25))
    };
    let [near, middle, far] = [1.0, 30.0, 300.0].map(levels);
    assert_near(near[1], 0.0, 0.01);
    assert_near(middle[1], -3.0, 0.1);
    assert!(far[1] < -18.0 && far[0] > -0.01);
}

fn frames_behind(
    take: &mut Take,
    count: usize,
    wall: &mut impl FnMut(Position, Position) -> f32,
    mut each: impl FnMut(&mut Engine, usize),
) -> Vec<f32> {
    let mut stereo = vec![0.0; 1600 * count];
    for (number, part) in stereo.chunks_mut(1600).enumerate() {
        each(&mut take.engine, number);
        take.engine.update_with(wall);
        take.renderer.render(part);
    }
    side(&stereo, 0)
}

#[test]
fn a_wall_makes_an_acoustic_emitter_quieter_and_duller_from_its_first_sample() {
    let levels = |acoustic, blocked: f32| {
        let mut take = studio("both", json!({})).start();
        take.engine.add_emitter(Emit::new("it").position([-5, 0, 0]).acoustic(acoustic)).unwrap();
        let heard = frames_behind(&mut take, 3, &mut |_, _| blocked, |_, _| {});
        [200.0, 8000.0].map(|hertz| decibels(amplitude(&heard[240..1440], hertz) / 0.25))
    };
    for clear in [levels(false, 1.0), levels(true, 0.0), levels(true, f32::NAN)] {
        clear.into_iter().for_each(|level| assert_near(level, 0.0, 0.01));
    }
    let [low, high] = levels(true, 1.0);
    assert!((low + 12.0).abs() < 0.1 && high < -45.0, "{low} {high}");
}

#[test]
fn a_larger_source_goes_behind_an_edge_more_gradually_and_none_clicks() {
    let seconds_between = [0.05, 1.0, 3.0].map(|radius| {
        let mut take = studio("low", json!({})).start();
        let id = take
            .engine
            .add_emitter(
                Emit::new("it").position([0, 4, -10]).acoustic(true).source_radius(Metres(radius)),
            )
            .unwrap();
        let sink = |engine: &mut Engine, number| {
            engine.emitter_mut(id).set_position([0.0, 4.0 - number as f64 / 30.0, -10.0]).unwrap()
        };
        let heard =
            frames_behind(&mut take, 260, &mut |_, source| f32::from(source.0[1] < 0.0), sink);
        assert!(worst_click(&heard[100..]) < -60.0);
        let levels: Vec<_> = heard
            .chunks(480)
            .map(|part| decibels(amplitude(part, 200.0) / 0.5 / 0.5f64.sqrt()))
            .collect();
        assert!(
            levels[1..].windows(2).all(|pair| pair[1] < pair[0] + 0.02)
                && levels[levels.len() - 1] < -11.9
        );
        levels.iter().filter(|level| (-11.5..-0.5).contains(*level)).count() as f64 / 100.0
    });
    assert!(
        seconds_between[0] < 0.25 && seconds_between[1] > 0.7 && seconds_between[2] > 2.0,
        "{seconds_between:?}"
    );
}

#[test]
fn rays_keep_to_their_budget_and_reach_every_emitter_in_turn() {
    let mut take = studio("low", json!({})).start();
    (0..40).for_each(|x| {
        assert!(take.engine.add_emitter(Emit::new("it").position([x, 0, 0]).acoustic(true)).is_ok())
    });
    let mut asked = std::collections::BTreeSet::new();
    for number in 1..=5 {
        let mut rays = 0;
        take.engine.update_with(&mut |_, source: Position| {
            rays += 1;
            f32::from(asked.insert(source.0[0] as i32))
        });
        assert_eq!((rays, asked.len()), (8, 8 * number));
    }
}

#[test]
fn the_listener_that_hears_a_sound_best_sets_its_level_and_the_hand_over_is_smooth() {
    let studio = Studio::plain().event("it", json!({ "is3D": true, "rolloff": "linear", "distanceMax": 21, "clip": { "sound": "dc", "loop": true } }));
    let gains = |x: f64| {
        let heard = studio.stereo(0.01, json!([{ "listener": { "index": 3, "position": [30, 0, 0] } }, { "emitter": "it", "position": [x, 0, 0] }]));
        [heard[0] / 0.5, heard[1] / 0.5]
    };
    assert_eq!(
        [gains(6.0), gains(24.0), gains(36.0)].map(|pair| pair.map(|gain| (gain * 1000.0).round())),
        [[0.0, 750.0], [750.0, 0.0], [0.0, 750.0]]
    );
    let [before, after] = [gains(14.99), gains(15.01)];
    assert!((before[0] - after[0]).abs() < 0.002 && before[0] > 0.2);

    let mut take = studio.start();
    take.engine.play(Play::new("it").position([100, 0, 0])).unwrap();
    for (second, is_heard) in
        [(None, false), (Some(Listener::at([100, 0, 0])), true), (None, false)]
    {
        take.engine.set_nth_listener(1, second).unwrap();
        assert_eq!(take.left(0.05)[2000] > 0.0, is_heard);
    }
    assert!(
        take.engine.set_nth_listener(0, None).is_err()
            && take.engine.set_nth_listener(4, Some(Listener::default())).is_err()
    );
}

#[test]
fn an_emitter_100_km_out_sounds_as_it_does_at_the_origin() {
    let heard = |far: f64| {
        let steps = json!([{ "listener": { "position": [far, 0, -far] } }, { "emitter": "it", "position": [far + 0.015625, 0, -far - 2.0] }]);
        studio("dc", json!({})).stereo(0.01, steps)
    };
    assert!(heard(1e5) == heard(0.0) && heard(0.0)[1] > heard(0.0)[0]);
}
