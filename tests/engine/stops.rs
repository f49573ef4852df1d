//! Every way of ending frees everything, and at the frame that it takes hold.

use foley::{Frame, Play, Refusal, Request, Seconds, definition::Bus};
use foley_tests::{
    measure::peak,
    signal::frame,
    studio::{Studio, Take},
};
use serde_json::json;

fn studio() -> Studio {
    let clip = json!({ "sound": "dc", "loop": true });
    Studio::new(json!({ "limiter": false })).event("only", json!({ "bus": "music", "maxInstances": 1, "stealMode": "none", "clip": clip }))
        .profile("hero", json!([{ "event": "wind", "loop": true, "bus": "music", "variants": [{ "sound": "dc" }] }]))
}

#[test]
fn a_loop_restarts_in_the_frame_in_which_its_bus_is_stopped() {
    for mut start in [json!({ "play": "only" }), json!({ "rig": "hero", "startLoop": "wind" })] {
        let first = start.clone();
        start["at"] = json!(1);
        let heard = studio().left(2.0, json!([first, { "at": 1, "stopAll": "master" }, start]));
        assert!(heard[frame(1.05)..].iter().all(|sample| *sample == 0.5), "{start}");
    }
}

#[test]
fn a_scheduled_stop_keeps_its_place_until_its_frame() {
    let mut take = studio().start();
    let (hero, only) = (take.engine.rig("hero").unwrap(), take.engine.play("only").unwrap());
    take.engine.start_loop(hero, Request::new("wind")).unwrap();
    take.engine.at(Frame(frame(0.5) as u64), |engine| {
        engine.stop(only);
        engine.stop_loop(hero, "wind");
    });
    take.left(0.4);
    assert_eq!(take.engine.play("only"), Err(Refusal::InstanceLimit));
    assert_eq!(take.engine.start_loop(hero, Request::new("wind")), Err(Refusal::AlreadyRunning));
    take.left(0.1);
    take.engine.play("only").and(take.engine.start_loop(hero, Request::new("wind"))).unwrap();
    assert_eq!(take.left(0.1)[frame(0.09)], 1.0);
}

#[test]
fn a_bus_that_is_to_be_removed_plays_through_a_reload_and_then_takes_its_loops_with_it() {
    let mut take = Take::new(Studio::plain().builder().reloadable().offline().unwrap());
    take.engine.add_bus(&Bus::new("extra")).unwrap();
    take.engine.play(Play::new("dc").looping(true).bus("extra")).unwrap();
    take.engine.at(Frame(frame(0.5) as u64), |engine| engine.remove_bus("extra")).unwrap();
    take.engine.reload(Studio::new(json!({ "buses": [{ "name": "new" }] })).0);
    let heard = take.frames(60, |_, _| {});
    assert_eq!((heard[frame(0.4)], peak(&heard[frame(0.6)..])), (0.5, 0.0));
    assert_eq!(take.engine.stats().instances, 0);
}

#[test]
fn two_thousand_steals_in_a_frame_leave_the_newest_playing() {
    for mode in ["oldest", "quietest"] {
        let event = json!({ "maxInstances": 2, "stealMode": mode, "clip": { "sound": "dc", "loop": true } });
        let mut take = Studio::plain().event("it", event).start();
        for number in 1..=2002 {
            take.engine.play(Play::new("it").volume(foley::Gain(number as f32 / 4096.0))).unwrap();
        }
        assert_eq!(take.left(0.1)[frame(0.05)], 0.5 * 4003.0 / 4096.0);
        take.engine.stop_bus("master", Some(Seconds(0.0).into())).unwrap();
        take.left(0.1);
        assert_eq!(take.engine.stats().instances, 0);
    }
}
