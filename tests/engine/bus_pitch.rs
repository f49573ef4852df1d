//! A bus's pitch, and ducks and snapshots on buses that are added while playing.

use foley_tests::{
    measure::{amplitude, onsets, worst_click},
    signal::frame,
    studio::Studio,
};
use serde_json::json;

use crate::assert_near;

#[test]
fn a_step_a_snapshot_or_a_curve_slows_all_under_a_bus_and_nothing_else_with_no_click() {
    let curve = json!({ "parameter": "x", "points": [[0, 1], [1, 0.5]] });
    for step in [
        json!({ "bus": "world", "pitch": 0.5 }),
        json!({ "snapshot": "slow", "fade": 0.1 }),
        json!({ "parameter": "x", "value": 1 }),
    ] {
        let studio = Studio::new(json!({
        "buses": [{ "name": "world", "pitch": curve }, { "name": "guns", "parent": "world", "pitch": 3 }],
        "snapshots": [{ "name": "slow", "buses": { "world": { "pitch": 0.5 } } }],
        "parameters": [{ "name": "x" }],
        }));
        let mut step = step;
        step["at"] = json!(0.5);
        let heard = studio.left(1.5, json!([{ "play": "low", "bus": "guns", "loop": true, "volume": 0.5 }, { "play": "sine", "loop": true, "volume": 0.5 }, step]));
        for (from, hertz) in [(0.1, 600.0), (1.0, 300.0), (1.0, 440.0)] {
            assert_near(amplitude(&heard[frame(from)..frame(from + 0.3)], hertz), 0.25, 1e-3);
        }
        assert!(worst_click(&heard[500..]) < -50.0, "{}", worst_click(&heard[500..]));
    }
}

#[test]
fn it_slows_waits_too_from_the_first_frame_and_while_virtual() {
    let clip = json!({ "repeat": { "sound": "dc", "cut": { "end": 0.01 } }, "wait": 0.25, "waitFrom": "start" });
    let steps = json!([{ "bus": "effects", "pitch": 0.5 }, { "play": "it", "bus": "effects", "volume": 0, "as": "it" }, { "at": 0.7, "set": "it", "volume": 1 }]);
    let heard = Studio::plain().clip("it", clip).left(1.6, steps);
    let loud = Vec::from_iter(heard.iter().map(|it| f32::from(*it > 0.3)));
    assert_eq!(onsets(&loud), [1.0, 1.5].map(frame));
}

#[test]
fn ducks_and_snapshots_reach_a_bus_each_time_that_it_is_added() {
    let studio = Studio::new(json!({
    "ducking": [{ "when": "radio", "duck": "level", "byDb": 20, "attack": 0, "release": 0 }],
    "snapshots": [{ "name": "far", "buses": { "level": { "volume": 0.5 } } }],
    }));
    let mut take = foley_tests::studio::Take::new(studio.builder().offline().unwrap());
    assert!(take.engine.problems().len() == 3 && !take.engine.problems().has_errors());
    take.engine.start_snapshot("far").unwrap();
    for _ in 0..2 {
        ["level", "radio"]
            .iter()
            .for_each(|name| _ = take.engine.add_bus(&foley::definition::Bus::new(name)).unwrap());
        take.engine.play(foley::Play::new("dc").bus("level")).unwrap();
        assert_eq!(take.left(0.1)[frame(0.05)], 0.25);
        take.engine.play(foley::Play::new("dc").bus("radio")).unwrap();
        assert_near(take.left(0.1)[frame(0.05)], 0.525, 1e-6);
        ["level", "radio"].iter().for_each(|name| take.engine.remove_bus(*name).unwrap());
        take.left(0.1);
    }
}
