//! Triggers.

use foley::{
    Refusal,
    definition::{Rule, Trigger},
};
use foley_tests::{measure::peak, signal::frame, studio::Studio};
use serde_json::json;

use crate::assert_near;

fn studio() -> Studio {
    Studio::plain()
        .clip("hum", json!({ "sound": "dc", "loop": true, "gain": 0.2 }))
        .clip("ring", json!({ "sound": "dc", "gain": 0.02 }))
}

#[test]
fn rules_share_messages_and_stop_only_what_they_started() {
    let rules = json!([{ "start": "open", "event": "hum", "stop": "shut" }, { "start": "open", "event": "hum" },
        { "start": "shut", "event": { "clip": { "sound": "dc", "gain": 0.02 } } }]);
    let heard = studio().left(0.5, json!([{ "trigger": "door", "rules": rules }, { "at": 0.1, "message": "open", "to": "door" },
        { "at": 0.15, "message": "open", "to": "door" }, { "at": 0.16, "message": "other", "to": "door" },
        { "at": 0.2, "message": "shut", "to": "door" }, { "at": 0.3, "unlink": "door" }, { "at": 0.4, "message": "open", "to": "door" }]));
    assert_eq!(heard[frame(0.1) - 1], 0.0);
    for (time, level) in [(0.1, 0.2), (0.19, 0.2), (0.29, 0.11)] {
        assert_near(heard[frame(time)], level, 1e-6);
    }
    assert_eq!(peak(&heard[frame(0.32)..]), 0.0);
}

#[test]
fn a_rule_lists_its_instances_in_start_order_until_they_end() {
    let mut take = studio().start();
    let id = take.engine.add_trigger(&Trigger::new([Rule::new("hit", "ring")]), [0, 0, 0]).unwrap();
    let mut started = Vec::new();
    for _ in 0..3 {
        assert_eq!(take.engine.trigger_mut(id).send("hit"), Ok(1));
        started.extend(take.engine.trigger_mut(id).instances(0).last());
        take.left(0.3);
    }
    assert_eq!(take.engine.trigger_mut(id).instances(0), started);
    take.left(0.2);
    assert_eq!(take.engine.trigger_mut(id).instances(0), &started[1..]);
    take.engine.remove_trigger(id);
    take.left(0.05);
    assert_eq!(
        (take.engine.stats().instances, take.engine.trigger_mut(id).send("hit")),
        (0, Err(Refusal::Stale))
    );
}

#[test]
fn its_sounds_follow_it() {
    let heard = studio().stereo(0.3, json!([{ "trigger": "t", "rules": [{ "start": "go", "event": "dc" }], "position": [-1, 0, 0] },
        { "message": "go", "to": "t" }, { "at": 0.1, "set": "t", "position": [1, 0, 0] }]));
    assert_eq!([&heard[..2], &heard[2 * frame(0.2)..][..2]], [[0.5, 0.0], [0.0, 0.5]]);
}
