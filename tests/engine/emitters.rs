//! Emitters: routes, promotion, ends and pooling.

use foley::{
    Emit, EmitterState, Engine, Gain, Listener, Notice, Refusal, Seconds, definition::Emitter,
};
use foley_tests::{
    allocator::calls_during,
    measure::{difference, onsets, peak, worst_click},
    signal::frame,
    studio::{Studio, Take},
};
use serde_json::{Value, json};

use crate::assert_near;

fn looping(sound: &str, more: Value) -> Value {
    let mut event = json!({ "is3D": true, "distanceMax": 20, "rolloff": "linear", "clip": { "sound": sound, "loop": true } });
    event.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    event
}

fn studio(budget: u32) -> Studio {
    Studio::new(json!({ "scene": { "budget": budget }, "parameters": [{ "name": "heat" }] }))
        .event("torch", looping("sine", json!({})))
        .event("hum", looping("dc", json!({})))
}

fn count(take: &Take, is_wanted: impl Fn(&Notice) -> bool) -> usize {
    take.notices.iter().filter(|notice| is_wanted(notice)).count()
}

fn starts(take: &Take) -> usize {
    count(take, |notice| matches!(notice, Notice::Started { .. }))
}

#[test]
fn each_emitter_takes_the_route_that_its_event_calls_for() {
    let mut take = studio(64).clip("bed", json!({ "sound": "dc", "loop": true })).start();
    let far = |name| Emit::new(name).position([500, 0, 0]);
    let ids = [
        far("torch"),
        Emit::new("torch"),
        far("bed"),
        far("noise"),
        Emit::new("torch").autoplay(false),
    ]
    .map(|emit| take.engine.add_emitter(emit).unwrap());
    take.frames(1, |_, _| {});
    use EmitterState::{Direct, Dormant, Idle, Live};
    assert_eq!(
        ids.map(|id| take.engine.emitter_state(id).unwrap()),
        [Dormant, Live, Direct, Direct, Idle]
    );
    assert_eq!(take.engine.stats().instances, 3);
    take.frames(1, |engine, _| engine.emitter_mut(ids[4]).play().unwrap());
    assert_eq!(take.engine.emitter_state(ids[4]), Some(Live));
}

#[test]
fn an_emitter_in_range_starts_on_its_frame_as_a_play_would() {
    let [emitted, played] = ["emitter", "play"].map(|step| {
        studio(64).stereo(0.3, json!([{ "at": 0.1013, step: "torch", "position": [1, 0, -5] }]))
    });
    assert!(peak(&played) > 0.1 && emitted == played);
}

#[test]
fn a_promoted_loop_equals_one_that_played_all_along_once_faded_in() {
    let calls = json!({ "repeat": { "random": [{ "sound": "noise", "cut": { "end": 0.05 } }, { "sound": "low", "cut": { "end": 0.07 } },
        { "sound": "sine", "cut": { "end": 0.03 }, "weight": 3 }], "avoidLast": 1, "pitch": [0.8, 1.2] }, "wait": [0.01, 0.05] });
    for (clip, tolerance) in
        [(json!({ "sound": "noise", "loop": true, "pitch": [0.7, 1.3] }), 0.0), (calls, 1e-4)]
    {
        let studio = studio(64).event("it", looping("", json!({ "clip": clip })));
        let heard = |away: f64| {
            studio.left(6.0, json!([{ "listener": { "position": [away, 0, 0] } }, { "at": 0.1013, "emitter": "it", "position": [0, 0, -3] },
                { "at": 4.3, "listener": { "position": [0, 0, 0] } }]))
        };
        let (all_along, promoted) = (heard(0.0), heard(100.0));
        assert_eq!(peak(&promoted[..frame(4.29)]), 0.0);
        let after = frame(4.5)..;
        assert!(peak(&all_along[after.clone()]) > 0.1);
        assert!(difference(&all_along[after.clone()], &promoted[after]) <= tolerance);
    }
}

#[test]
fn a_loop_that_was_dormant_for_a_quarter_of_an_hour_is_still_on_its_frame() {
    let mut studio = Studio::new(json!({})).sound("pulse", [vec![0.5], vec![0.0; 1006]].concat());
    studio = studio.event("it", looping("pulse", json!({})));
    let (mut engine, mut renderer) = studio.builder().offline().unwrap();
    engine.add_emitter(Emit::new("it").position([100, 0, 0])).unwrap();
    engine.update();
    let (mut rendered, mut stereo) = (0, vec![0.0; 2 * 48_000]);
    while rendered < 3600 * 48_000 / 4 {
        foley::Render::render(&mut renderer, &mut stereo);
        rendered += 48_000;
    }
    let mut take = Take::new((engine, renderer));
    let heard =
        take.frames(30, |engine, _| engine.set_listener(Listener::at([100, 0, 0])).unwrap());
    let pulses = onsets(&heard);
    assert!(pulses.len() > 20 && pulses.iter().all(|pulse| (rendered + pulse) % 1007 == 0));
}

#[test]
fn one_that_loses_its_place_fades_and_one_that_leaves_its_range_is_cut() {
    let mut take = studio(1).start();
    let first = take.engine.add_emitter(Emit::new("hum").position([0, 0, -10])).unwrap();
    let before = take.frames(6, |_, _| {});
    let rival = Emit::new("hum").position([0, 0, -1]).volume(Gain(0.0));
    let rival = take.engine.add_emitter(rival).unwrap();
    let after = take.frames(12, |_, _| {});
    assert_near(after[frame(0.08)] / before[2000], 0.5, 0.05);
    assert_eq!(peak(&after[frame(0.16)..]), 0.0);
    assert!(worst_click(&[before, after].concat()[1000..]) < -50.0);
    assert_eq!(take.engine.live_emitters().collect::<Vec<_>>(), [rival]);

    take.engine.remove_emitter(first);
    take.frames(3, |engine, _| engine.set_listener(Listener::at([50, 0, 0])).unwrap());
    assert_eq!(take.engine.stats().instances, 0);
    assert_eq!(
        count(&take, |it| matches!(it, Notice::EmitterEnded { .. } | Notice::EmitterSilent { .. })),
        0
    );
}

#[test]
fn a_listener_wobbling_at_the_edge_causes_no_flicker() {
    let mut take = studio(1).start();
    for x in [-10, 10] {
        take.engine.add_emitter(Emit::new("hum").position([x, 0, 0])).unwrap();
    }
    take.frames(120, |engine, number| {
        engine.set_listener(Listener::at([[-1, 1][number % 2], 0, 0])).unwrap()
    });
    assert_eq!(starts(&take), 1);
}

#[test]
fn a_listener_wobbling_at_the_end_of_the_range_restarts_nothing() {
    let mut take = studio(1).start();
    take.engine.add_emitter(Emit::new("hum").position([20, 0, 0])).unwrap();
    let heard = take.frames(120, |engine, number| {
        engine.set_listener(Listener::at([[-0.1, 0.1][number % 2], 0.0, 0.0])).unwrap()
    });
    assert_eq!(starts(&take), 1);
    assert!(peak(&heard) < 0.01);
}

#[test]
fn equal_emitters_do_not_steal_from_each_other_or_from_the_game() {
    for mode in ["oldest", "quietest", "farthest", "none"] {
        let mut take = studio(64)
            .event("few", looping("dc", json!({ "maxInstances": 3, "stealMode": mode })))
            .start();
        let ids: Vec<_> = (0..10)
            .map(|x| take.engine.add_emitter(Emit::new("few").position([x, 0, 0])).unwrap())
            .collect();
        let live = |engine: &Engine| {
            ids.iter()
                .map(|id| engine.emitter_state(*id) == Some(EmitterState::Live))
                .collect::<Vec<_>>()
        };
        take.frames(20, |_, _| {});
        assert_eq!((starts(&take), &live(&take.engine)[..3]), (3, &[true; 3][..]), "{mode}");

        take.frames(20, |engine, _| engine.set_listener(Listener::at([9, 0, 0])).unwrap());
        let kept = if mode == "none" { 0..3 } else { 7..10 };
        assert_eq!(live(&take.engine)[kept], [true; 3], "{mode}");
        assert_eq!(take.engine.stats().refusals, 0);

        let before = starts(&take);
        let own = take.engine.play("few");
        take.frames(30, |_, _| {});
        assert_eq!(starts(&take) - before, usize::from(own.is_ok()), "{mode}");
        assert_eq!(own.is_ok_and(|own| take.engine.is_alive(own)), mode != "none");
    }
}

#[test]
fn check_warns_of_a_3d_loop_whose_limit_is_under_the_budget() {
    let studio = studio(8)
        .event("few", looping("dc", json!({ "maxInstances": 7 })))
        .event("enough", looping("dc", json!({ "maxInstances": 8 })));
    let problems = foley::check(studio.0, &[]);
    let limits: Vec<_> = problems
        .iter()
        .filter(|it| it.place == "maxInstances")
        .map(|it| it.file.as_str())
        .collect();
    assert_eq!(limits, ["events/few.json"]);
}

#[test]
fn an_end_is_told_once_however_short_the_sound_and_never_on_unlink() {
    let mut take = studio(64).start();
    let [short, unlinked, finished_unseen] =
        ["tick", "noise", "tick"].map(|name| take.engine.add_emitter(name).unwrap());
    foley::Render::render(&mut take.renderer, &mut [0.0; 4096]);
    take.engine.remove_emitter(unlinked);
    take.engine.remove_emitter(finished_unseen);
    take.frames(90, |_, _| {});
    let told: Vec<_> = take
        .notices
        .iter()
        .filter(|it| matches!(it, Notice::EmitterEnded { .. } | Notice::EmitterSilent { .. }))
        .collect();
    assert!(matches!(told[..], [Notice::EmitterEnded { emitter, .. }] if *emitter == short));
}

#[test]
fn volume_and_parameters_work_on_both_routes_and_wait_for_a_dormant_emitter() {
    let clip = json!({ "sound": "dc", "loop": true, "gain": { "parameter": "heat", "points": [[0, 1], [1, 0.5]] } });
    let studio =
        studio(64).event("managed", looping("", json!({ "clip": clip }))).clip("direct", clip);
    for (name, pan) in [("managed", 0.5f64.sqrt()), ("direct", 1.0)] {
        for away in [0, 100] {
            let heard = studio.left(0.8, json!([{ "emitter": name, "as": "e", "position": [away, 0, 0] }, { "at": 0.1, "set": "e", "volume": 0.5 },
                { "at": 0.2, "parameter": "heat", "value": 1, "instance": "e" }, { "at": 0.3, "set": "e", "position": [0, 0, 0] }]));
            assert_near(heard[frame(0.7)], 0.125 * pan, 1e-6);
        }
    }
}

#[test]
fn fading_out_says_when_it_is_silent() {
    let mut take = studio(64).start();
    let ids =
        [0, 100].map(|x| take.engine.add_emitter(Emit::new("hum").position([x, 0, 0])).unwrap());
    take.frames(3, |_, _| {});
    ids.iter().for_each(|id| take.engine.emitter_mut(*id).fade_out(Seconds(0.2)).unwrap());
    let silent = |take: &Take| count(take, |it| matches!(it, Notice::EmitterSilent { .. }));
    assert!(take.frames(11, |_, _| {}).iter().all(|sample| *sample > 0.0));
    assert_eq!(
        (silent(&take), take.engine.emitter_state(ids[0])),
        (1, Some(EmitterState::Stopping))
    );
    assert_eq!(peak(&take.frames(9, |_, _| {})[frame(0.03)..]), 0.0);
    assert_eq!((silent(&take), take.engine.emitter_state(ids[0])), (2, Some(EmitterState::Idle)));
}

#[test]
fn an_emitter_that_fires_a_pack_again_fades_only_its_own_earlier_voice() {
    let studio = studio(64).pack(
        "gun",
        json!([{ "fadeOut": { "time": 0.05 }, "variations": [{ "id": "dc", "gain": 0.2 }] }]),
    );
    let heard = studio.left(
        0.5,
        json!([{ "emitter": "gun", "as": "a" }, { "emitter": "gun" }, { "at": 0.1, "start": "a" }]),
    );
    assert_near(heard[frame(0.4)] / heard[100], 1.0, 1e-6);
}

#[test]
fn a_pooled_emitter_is_reused_with_no_allocation_and_nothing_left_sounding() {
    let calls =
        json!({ "random": [{ "sound": "dc", "loop": true }, { "sound": "low", "loop": true }] });
    let mut take = studio(64).event("calls", looping("", json!({ "clip": calls }))).start();
    (0..2000).for_each(|x| {
        assert!(
            take.engine.add_emitter(Emit::new("calls").position([100 + x % 50, 0, x / 50])).is_ok()
        )
    });
    let mut stereo = [0.0; 4096];
    let mut cycle = |x: i32| {
        let emits = [
            Emit::new("calls").acoustic(true),
            Emit::new("noise"),
            Emit::new("calls").position([100 + x % 50, 0, x % 37]),
        ];
        let ids = emits.map(|emit| take.engine.add_emitter(emit).unwrap());
        take.engine.emitter_mut(ids[0]).set_parameter("heat", 0.5).unwrap();
        for is_released in [false, true] {
            ids.iter().filter(|_| is_released).for_each(|id| take.engine.remove_emitter(*id));
            take.engine.update_with(&mut |_, _| 0.5);
            foley::Render::render(&mut take.renderer, &mut stereo);
            assert_eq!(peak(&stereo[2048..]) == 0.0, is_released);
        }
        assert_eq!(take.engine.emitter_mut(ids[0]).play(), Err(Refusal::Stale));
    };
    (0..6).for_each(&mut cycle);
    assert_eq!(calls_during(|| (0..300).for_each(cycle)), 0);
}

#[test]
fn bad_numbers_stale_ids_and_unknown_events_are_refused_counted_and_harmless() {
    let heard = |is_abused: bool| {
        let mut take = studio(64).start();
        let (good, gone) = (
            take.engine.add_emitter("torch").unwrap(),
            take.engine.add_emitter(Emit::new("torch").autoplay(false)).unwrap(),
        );
        take.engine.remove_emitter(gone);
        let heard = take.frames(5, |engine, _| {
            for bad in [f64::NAN, f64::INFINITY, -1e300].into_iter().filter(|_| is_abused) {
                let (before, place) = (engine.stats().refusals, [0.0, bad, 0.0]);
                let refusals = [
                    engine.add_emitter(Emit::new("torch").position(place)).err(),
                    engine.emitter_mut(good).set_position(place).err(),
                    engine.emitter_mut(good).set_direction(place).err(),
                    engine.emitter_mut(good).set_volume(Gain(bad as f32), Seconds(0.0)).err(),
                    engine.set_nth_listener(1, Some(Listener::at(place))).err(),
                    engine.add_anchor(place).err(),
                    engine.emitter_mut(gone).set_position([1, 0, 0]).err(),
                    engine.add_emitter("nothing").err(),
                    engine.add_emitter(foley::PlayableId(9999)).err(),
                ];
                use Refusal::{InvalidNumber, Stale, UnknownName};
                assert_eq!(
                    refusals.map(Option::unwrap),
                    [[InvalidNumber; 6].as_slice(), &[Stale, UnknownName, UnknownName]].concat()[..]
                );
                assert_eq!(engine.stats().refusals - before, 9);
            }
        });
        assert_eq!(take.engine.stats().emitters, 1);
        heard
    };
    assert!(heard(true) == heard(false));
}

#[test]
fn a_saved_emitter_compares_by_content_and_plays_its_inline_event() {
    let text = json!({ "event": looping("dc", json!({})), "volume": 0.5 });
    let saved: Emitter = serde_json::from_value(text).unwrap();
    let again: Emitter = serde_json::from_value(serde_json::to_value(&saved).unwrap()).unwrap();
    assert_eq!(
        std::collections::HashSet::from([saved.clone(), again, Emitter::new("hum")]).len(),
        2
    );
    let mut take = studio(64).start();
    let emit = take.engine.load_emitter(&saved).unwrap();
    take.engine.add_emitter(emit).unwrap();
    assert_near(take.frames(2, |_, _| {})[1000], 0.25 * 0.5f64.sqrt(), 1e-6);
}
