//! The queue, through the engine.

use foley::{Cue, JsonError, PlayableId, Priority, Refusal};
use foley_tests::{allocator::calls_during, measure::peak, signal::frame, studio::Studio};
use serde_json::json;

use crate::assert_near;

fn studio() -> Studio {
    let clip = json!({ "sound": "dc", "loop": true, "gain": { "parameter": "heat", "points": [[0, 1], [1, 0.5]] } });
    Studio::new(json!({ "parameters": [{ "name": "heat" }] }))
        .event("hum", json!({ "is3D": true, "clip": clip }))
}

#[test]
fn an_objects_sounds_take_its_place_and_parameters_and_its_loops_end_with_it() {
    let heard = studio().stereo(0.5, json!([{ "object": "orc", "position": [-1, 0, 0] }, { "parameter": "heat", "value": 1, "object": "orc" },
        { "submit": "hum", "object": "orc" }, { "at": 0.1, "object": "orc", "position": [1, 0, 0] },
        { "at": 0.2, "submit": "dc", "object": "orc", "strength": 0.1 }, { "at": 0.2, "object": "orc", "remove": true }]));
    let at = |time| [0, 1].map(|side| (heard[2 * frame(time) + side] * 100.0).round());
    assert_eq!([at(0.0), at(0.15), at(0.4)], [[25.0, 0.0], [0.0, 25.0], [0.0, 5.0]]);
}

#[test]
fn a_stop_that_overtakes_its_post_still_stops_it() {
    let mut steps = vec![json!({ "pump": { "normalMaxPerTick": 1 } }), json!({ "object": "o" })];
    steps.extend(vec![json!({ "submit": "tick", "object": "o", "strength": 0 }); 5]);
    steps.push(json!({ "submit": "hum", "object": "o", "as": "late" }));
    assert_eq!(foley_tests::measure::onsets(&studio().left(0.3, json!(steps))), [5 * 800]);
    steps.push(json!({ "stop": "late" }));
    assert_eq!(peak(&studio().left(0.3, json!(steps))), 0.0);
}

#[test]
fn a_script_with_emitters_and_a_flood_renders_alike_at_any_callback_size() {
    let mut steps = vec![
        json!({ "object": "mob", "priority": "spam" }),
        json!({ "pump": { "spamMaxPerTick": 7 } }),
    ];
    steps.extend((0..300).map(|x| json!({ "at": f64::from(x / 100) * 0.1, "submit": "noise", "object": "mob", "category": "impact", "position": [x % 17, 0, x % 5] })));
    steps.extend(
        (0..200).map(|x| json!({ "emitter": "hum", "volume": 0.02, "position": [x, 0, 1] })),
    );
    steps.extend(
        (0..40).map(
            |x| json!({ "at": f64::from(x) * 0.013, "listener": { "position": [3 * x, 0, 0] } }),
        ),
    );
    let script: foley::Script =
        serde_json::from_value(json!({ "seconds": 0.8, "timeline": steps })).unwrap();
    let [a, b, c] = [1, 441, 4096].map(|frames| {
        let mut player = foley::ScriptPlayer::new(script.clone(), studio().builder()).unwrap();
        player.set_callback_frames(frames.try_into().unwrap());
        foley_tests::studio::play_out(&mut player)
    });
    assert!(peak(&a) > 0.1 && a == b && a == c);
}

#[test]
fn submitting_allocates_nothing_even_when_it_is_refused() {
    let mut take = studio().start();
    let (submitter, hum, heat) = (
        take.engine.submitter(),
        take.engine.load("hum").unwrap(),
        take.engine.parameter_id("heat").unwrap(),
    );
    let flood = || {
        for priority in
            [Priority::Critical, Priority::Normal, Priority::Spam].into_iter().cycle().take(12_000)
        {
            let (handle, object) = (submitter.clone(), submitter.register(priority).unwrap());
            for _ in 0..3 {
                let _ = handle.post(object, hum).and_then(|playing| handle.stop(playing, None));
            }
            let _ =
                (handle.set_parameter(object, heat, 0.5), handle.set_position(object, [1, 2, 3]));
            handle.unregister(object).unwrap();
        }
    };
    assert_eq!(calls_during(flood), 0);
    let refused = take.engine.queue_counters().refused_full;
    assert!(refused.critical > 0 && refused.normal > 0 && refused.spam > 0);
}

#[test]
fn bad_commands_are_refused_or_fail_and_are_counted_and_harm_nothing() {
    let mut take = studio().start();
    let (submitter, hum) = (take.engine.submitter(), take.engine.load("hum").unwrap());
    let [good, gone] = [(); 2].map(|()| submitter.register(Priority::Normal).unwrap());
    submitter.unregister(gone).unwrap();
    assert_eq!(
        submitter
            .submit_json(format!(
                r#"{{ "post": {}, "object": {}, "strength": 0.5 }}"#,
                hum.0, good.0
            ))
            .map(|id| id.is_some()),
        Ok(true)
    );
    assert_eq!(submitter.post(gone, hum), Err(Refusal::Stale));
    assert_eq!(submitter.set_position(good, [f64::NAN; 3]), Err(Refusal::InvalidNumber));
    assert_eq!(
        submitter.post(good, Cue::new(hum).position([f64::INFINITY; 3])),
        Err(Refusal::InvalidNumber)
    );
    assert_eq!(
        submitter.submit_json(r#"{ "move": 999999, "position": [0, 0, 0] }"#),
        Err(JsonError::Refused(Refusal::Stale))
    );
    let texts = [
        "",
        "[",
        r#"{ "post": -1 }"#,
        r#"{ "stop": 1, "fdae": 2 }"#,
        r#"{ "unload": 1 }"#,
        &"[".repeat(100_000),
    ];
    texts.iter().for_each(|text| {
        assert!(matches!(submitter.submit_json(text), Err(JsonError::Invalid(_))), "{text}")
    });
    submitter.post(good, PlayableId(9999)).unwrap();
    submitter.set_parameter(good, foley::ParameterId(77), 1.0).unwrap();
    submitter.stop(foley::PlayingId(u64::MAX), None).unwrap();

    assert_near(take.frames(2, |_, _| {})[1000], 0.25, 1e-6);
    let counters = take.engine.queue_counters();
    assert_eq!(
        (counters.refused_invalid, counters.failed, counters.posted, counters.settled()),
        (10, 2, 1, 4)
    );
}

#[test]
fn the_counters_are_logged_in_the_trace_when_they_have_moved() {
    let mut take = Studio::new(json!({ "queue": { "logEveryTicks": 5 } })).start();
    take.engine.set_tracing(true);
    let submitter = take.engine.submitter();
    submitter
        .post(submitter.register(Priority::Spam).unwrap(), take.engine.load("tick").unwrap())
        .unwrap();
    take.frames(20, |_, _| {});
    let lines = take
        .engine
        .take_trace()
        .into_iter()
        .map(|line| serde_json::from_str::<serde_json::Value>(&line.to_string()).unwrap());
    let logged: Vec<_> = lines
        .filter(|line| line["type"] == "queue")
        .map(|line| (line["enqueued"]["spam"].clone(), line["posted"].clone()))
        .collect();
    assert_eq!(logged, [(json!(1), json!(1))]);
}

#[test]
fn a_position_is_never_dropped_with_the_spam() {
    let mut take = studio().start();
    let (submitter, hum) = (take.engine.submitter(), take.engine.load("hum").unwrap());
    let [far, busy] = [(); 2].map(|()| submitter.register(Priority::Spam).unwrap());
    submitter.post(far, hum).unwrap();
    take.frames(1, |_, _| {});
    submitter.set_position(far, [1000, 0, 0]).unwrap();
    for step in 0..50_000 {
        submitter.set_position(busy, [step, 0, 0]).unwrap();
        let _ = submitter.post(busy, Cue::new(hum).strength(0.0));
    }
    assert_eq!(peak(&take.frames(3, |_, _| {})[1000..]), 0.0);
    assert!(take.engine.queue_counters().refused_full.spam > 0);
}

#[test]
fn a_post_sees_the_values_set_before_it_and_not_after_however_long_it_waits() {
    let cases = json!([{ "when": 0, "sound": "dc", "gain": 0.5 }, { "when": 1, "sound": "dc", "gain": 0.125 }]);
    let mut studio =
        studio().clip("by_heat", json!({ "switch": "heat", "sync": "never", "cases": cases }));
    studio.0.settings.queue.thresholds.normal_max_per_tick = 2;
    for (is_global, waits) in [(false, 0), (false, 3), (true, 0), (true, 3)] {
        let mut take = studio.start();
        let (submitter, heat) =
            (take.engine.submitter(), take.engine.parameter_id("heat").unwrap());
        let [tick, by_heat] = ["tick", "by_heat"].map(|name| take.engine.load(name).unwrap());
        let object = submitter.register(Priority::Normal).unwrap();
        let set = |value| match is_global {
            true => submitter.set_global_parameter(heat, value).unwrap(),
            false => submitter.set_parameter(object, heat, value).unwrap(),
        };
        (0..2 * waits).for_each(|_| _ = submitter.post(object, tick).unwrap());
        for value in [0.0, 1.0] {
            set(value);
            submitter.post(object, by_heat).unwrap();
        }
        set(0.0);
        assert_eq!(take.frames(12, |_, _| {})[frame(0.15)], 0.25 + 0.0625, "{is_global}, {waits}");
    }
}
