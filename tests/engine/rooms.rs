//! Rooms, the portals between them, and obstruction.

use foley::{
    Document, Emit, Engine, Listener, Play, Refusal, Script, ScriptPlayer, Seconds,
    definition::{Cuboid, Portal, Room, Turn},
};
use foley_tests::{
    allocator::calls_during,
    measure::{amplitude, decibels, difference, peak, rms, worst_click},
    signal::{RATE, frame, sides, sine},
    studio::{Studio, Take},
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{assert_near, clicks::CLICK_DB, property_config, width::level_and_side};

/// Its 3D events loop, and lose 6 dB for each doubling from 1 m. `duo` has 200 Hz and 8 kHz, each at a quarter.
/// The buses `echo` and `other` have no effects, so they give back what they are sent.
fn studio(mut settings: Value) -> Studio {
    settings["buses"] = json!([{ "name": "dry" }, { "name": "echo" }, { "name": "other" }]);
    let duo =
        sine(RATE, 200.0, 1.0).into_iter().zip(sine(RATE, 8000.0, 1.0)).map(|(a, b)| 0.5 * (a + b));
    let studio = Studio::new(settings).sound("duo", duo.collect());
    [("hum", "dc"), ("tone", "sine"), ("hiss", "noise"), ("both", "duo")].into_iter().fold(studio, |studio, (name, sound)| {
        let clip = json!({ "sound": sound, "loop": true });
        studio.event(name, json!({ "bus": "dry", "is3D": true, "distanceMin": 1, "distanceMax": 100, "clip": clip }))
    })
}

fn hall() -> Room {
    Room::new([-10, -2, -2], [10, 3, 5])
}

fn cellar() -> Room {
    Room::new([-10, -2, -12], [10, 3, -2])
}

const DOOR: [f64; 3] = [6.0, 0.0, -2.0];
/// In the cellar, to the left of the listener.
const BARREL: [f64; 3] = [-4.0, 0.0, -4.0];

/// The listener is in the hall. The cellar is ahead, and its door is to the right.
fn house(settings: Value, cellar: &Room) -> Take {
    let mut take = studio(settings).start();
    take.engine.set_room("hall", &hall()).unwrap();
    take.engine.set_room("cellar", cellar).unwrap();
    take.engine.set_portal("door", &Portal::new(["hall", "cellar"], DOOR)).unwrap();
    take
}

/// The same as steps, and then `rest`.
fn timeline(rest: Value) -> Value {
    let house = json!([{ "room": "hall", "box": [[-10, -2, -2], [10, 3, 5]] }, { "room": "cellar", "box": [[-10, -2, -12], [10, 3, -2]] },
        { "portal": "door", "between": ["hall", "cellar"], "position": DOOR, "size": [1, 2], "open": 1 }]);
    house.as_array().unwrap().iter().chain(rest.as_array().unwrap()).cloned().collect()
}

/// A tenth of a second, once every change has ended.
fn settled(take: &mut Take) -> Vec<f32> {
    take.wait(20);
    take.game(6, |_, _| {})
}

/// What a bus adds is the mix less the mix without it. Muting the others would mute their sends too.
fn less(all: &[f32], part: &[f32]) -> Vec<f32> {
    all.iter().zip(part).map(|(all, part)| all - part).collect()
}

/// The level of 8 kHz beside that of 200 Hz.
fn brightness(stereo: &[f32]) -> f64 {
    let level = |hertz| sides(stereo).iter().map(|side| amplitude(side, hertz)).sum::<f64>();
    decibels(level(8000.0) / level(200.0))
}

fn paths(take: &mut Take) -> Vec<Value> {
    let lines = take.engine.take_trace().iter().map(|line| json!(line)).collect::<Vec<_>>();
    lines.into_iter().filter(|line| line["type"] == "path").collect()
}

#[test]
fn a_point_is_in_the_smallest_room_that_holds_it() {
    let mut engine = house(json!({}), &cellar()).engine;
    let mut corridor = Room::new([20, 0, -1], [40, 3, 1]);
    corridor.turn = Turn::Degrees(45.0);
    corridor.boxes.push(Cuboid::new([50, 0, 0], [52, 3, 2]));
    engine.set_room("corridor", &corridor).unwrap();
    engine.set_room("cupboard", &Room::new([2, 0, 2], [1, 2, 1])).unwrap();
    let cases = [
        ([0.0, 0.0, 0.0], "hall"),
        ([1.5, 1.0, 1.5], "cupboard"),
        ([0.0, 0.0, -5.0], "cellar"),
        ([0.0, 4.0, 0.0], "outdoors"),
        ([35.0, 1.0, -5.0], "corridor"),
        ([35.0, 1.0, 5.0], "outdoors"),
        ([38.0, 1.0, 0.0], "outdoors"),
        ([51.0, 1.0, 1.0], "corridor"),
        ([f64::NAN; 3], "outdoors"),
    ];
    cases
        .into_iter()
        .for_each(|(point, room)| assert_eq!(engine.room_at(point), room, "{point:?}"));
    engine.remove_room("cupboard").unwrap();
    assert_eq!(engine.room_at([1.5, 1.0, 1.5]), "hall");
}

#[test]
fn a_sound_in_the_listeners_own_room_is_as_it_is_with_no_rooms() {
    let play = json!([{ "play": "hiss", "position": [-3, 1, 2] }]);
    let [inside, open] =
        [timeline(play.clone()), play].map(|steps| studio(json!({})).stereo(0.2, steps));
    assert!(peak(&open) > 0.03 && difference(&inside, &open) < 1e-6);
}

#[test]
fn a_sound_next_door_comes_from_the_door_at_the_length_of_its_path_from_its_first_frame() {
    let mut take = house(json!({}), &cellar());
    take.engine.set_tracing(true);
    take.engine.play(Play::new("hum").position(BARREL)).unwrap();
    let first = take.game(1, |_, _| {});
    let (level, side) = level_and_side(&settled(&mut take));
    // The way is round the door's nearer post.
    let length = libm::hypot(9.5, 2.0) + libm::hypot(5.5, 2.0);
    assert_near(decibels(level * length), 0.0, 0.1);
    assert!((0.75..0.94).contains(&side), "{side}");
    // The filter that dulls it takes a few frames to rise.
    assert_near(level_and_side(&first[40..120]).0, level, 1e-3);
    assert_near(level_and_side(&first[40..120]).1, side, 1e-3);

    let [path] = &paths(&mut take)[..] else { panic!("a path is traced once") };
    assert_eq!(
        json!([path["room"], path["listenerRoom"], path["portals"]]),
        json!(["cellar", "hall", ["door"]])
    );
    assert_near(path["length"].as_f64().unwrap(), length, 0.01);
}

#[test]
fn a_path_is_duller_the_more_it_bends_and_wider_the_larger_its_opening_looks() {
    let heard = |source: [i32; 3], listener: [i32; 3], size: f64| {
        let mut take = house(json!({}), &cellar());
        let mut door = Portal::new(["hall", "cellar"], DOOR);
        door.size = [size, 2.0];
        take.engine.set_portal("door", &door).unwrap();
        take.engine.set_listener(Listener::at(listener).facing([-1, 0, 0], [0, 1, 0])).unwrap();
        take.engine.play(Play::new("both").position(source)).unwrap();
        settled(&mut take)
    };
    let bends = [[6, 0, -8], [2, 0, -6], [-2, 0, -3]]
        .map(|source| brightness(&heard(source, [6, 0, 4], 1.0)));
    assert!(bends[0] > -0.5 && bends[1] < bends[0] - 0.1 && bends[2] < bends[1] - 3.0, "{bends:?}");
    // The door is straight to the listener's right.
    let sides = [(4, 1.0), (4, 4.0), (0, 4.0)]
        .map(|(z, size)| level_and_side(&heard([6, 0, -8], [6, 0, z], size)).1);
    assert!(sides[0] > 0.8 && sides.is_sorted_by(|a, b| *a > b + 0.03), "{sides:?}");
}

#[test]
fn shutting_the_door_leaves_only_what_comes_faintly_through_the_wall() {
    let heard = |event: &str, source: [f64; 3], open: f64| {
        let steps = timeline(
            json!([{ "play": event, "position": source }, { "at": 0.1, "portal": "door", "open": open }]),
        );
        studio(json!({})).stereo(0.4, steps).split_off(2 * frame(0.3))
    };
    for (event, source) in [("hum", BARREL), ("hiss", BARREL), ("tone", [9.0, 0.0, -9.0])] {
        let levels = [1.0, 0.5, 0.0].map(|open| decibels(rms(&heard(event, source, open))));
        println!("{event}: {levels:.1?}");
        assert!(
            levels.is_sorted_by(|a, b| *a > b + 4.0) && levels[0] - levels[2] > 15.0,
            "{levels:?}"
        );
    }
    let (level, side) = level_and_side(&heard("hum", BARREL, 0.0));
    assert_near(decibels(level * libm::hypot(4.0, 4.0)), -30.0, 0.1);
    assert!(side < -0.6 && brightness(&heard("both", BARREL, 0.0)) < -15.0);

    let mut thick = cellar();
    thick.wall = foley::Decibels(-40.0);
    let mut take = house(json!({}), &thick);
    take.engine.remove_portal("door").unwrap();
    take.engine.play(Play::new("hum").position(BARREL)).unwrap();
    assert_near(decibels(level_and_side(&settled(&mut take)).0 / level), -10.0, 0.1);
}

/// Asserts that a sine neither clicks nor changes by over `most` decibels in 25 ms, after its first 0.3 s.
#[track_caller]
fn assert_smooth(stereo: &[f32], most: f64) {
    let ears = sides(stereo);
    assert!(
        ears.iter().all(|ear| worst_click(ear) < CLICK_DB),
        "{:?}",
        ears.map(|ear| worst_click(&ear))
    );
    let levels = Vec::from_iter(
        stereo[2 * frame(0.3)..].chunks_exact(2 * frame(0.025)).map(|it| decibels(rms(it))),
    );
    let step = levels.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
    assert!(levels.iter().all(|level| level.is_finite()) && step < most, "{step} in {levels:.1?}");
}

#[test]
fn passing_through_a_door_or_swinging_it_changes_everything_smoothly() {
    let with_reverb = cellar().reverb("echo");
    for (listening, cellar) in
        [("speakers", cellar()), ("headphones", cellar()), ("speakers", with_reverb)]
    {
        let start = |position: [f64; 3]| {
            let mut take = house(json!({ "listening": listening }), &cellar);
            let source = take
                .engine
                .play(Play::new("tone").position(position).fade_in(Seconds(0.05)))
                .unwrap();
            (take, source)
        };
        // Two metres a second, from the hall to the cellar.
        let walk = |number: usize| [6.2, 0.0, 1.0 - number as f64 / 30.0];
        let heard = start(BARREL)
            .0
            .game(180, |engine, number| engine.set_listener(Listener::at(walk(number))).unwrap());
        assert_smooth(&heard, 1.5);
        let (mut take, source) = start(walk(0));
        assert_smooth(
            &take.game(180, |engine, number| engine.set_position(source, walk(number)).unwrap()),
            2.5,
        );
        let swing = |number: usize| (number as f32 / 90.0 - 1.0).abs();
        assert_smooth(
            &start(BARREL)
                .0
                .game(180, |engine, number| engine.set_portal_open("door", swing(number)).unwrap()),
            2.0,
        );
        let slam = |number: usize| f32::from(number % 40 < 20);
        assert_smooth(
            &start(BARREL)
                .0
                .game(90, |engine, number| engine.set_portal_open("door", slam(number)).unwrap()),
            20.0,
        );
    }
}

#[test]
fn a_path_takes_the_best_way_through_many_rooms_and_is_never_stale() {
    let mut take = house(json!({}), &cellar());
    take.engine.set_tracing(true);
    take.engine.play(Play::new("hum").position(BARREL)).unwrap();
    // These are set before their room is.
    take.engine.set_portal("arch", &Portal::new(["hall", "yard"], [-10, 0, 0])).unwrap();
    take.engine.set_portal("hatch", &Portal::new(["yard", "cellar"], [-10, 0, -9])).unwrap();
    let mut after = |change: &dyn Fn(&mut Engine)| {
        change(&mut take.engine);
        let side = level_and_side(&settled(&mut take)).1;
        (paths(&mut take).pop().map(|path| path["portals"].clone()), side > 0.0)
    };
    let way = |portals: Value, is_right| (Some(portals), is_right);
    assert_eq!(
        after(&|engine| engine.set_room("yard", &Room::new([-20, -2, -12], [-10, 3, 5])).unwrap()),
        way(json!(["door"]), true)
    );
    assert_eq!(
        after(&|engine| engine.set_portal_open("door", 0.0).unwrap()),
        way(json!(["hatch", "arch"]), false)
    );
    assert_eq!(after(&|engine| engine.remove_room("yard").unwrap()), way(json!([]), false));
    assert_eq!(
        after(&|engine| engine.set_portal_open("door", 1.0).unwrap()),
        way(json!(["door"]), true)
    );
    // A door that moves is the same way, so nothing more is traced.
    assert_eq!(
        after(&|engine| engine
            .set_portal("door", &Portal::new(["hall", "cellar"], [-8, 0, -2]))
            .unwrap()),
        (None, false)
    );
}

#[test]
fn a_sound_feeds_its_own_rooms_reverb_which_is_heard_through_the_door() {
    let mut take = house(json!({}), &cellar().reverb("echo"));
    take.engine.set_room("hall", &hall().reverb("other")).unwrap();
    let source = take.engine.play(Play::new("hum").position(BARREL)).unwrap();
    let only = |take: &mut Take, bus: &str| {
        let [without, with] = [true, false].map(|is_muted| {
            take.engine.change_bus(bus, foley::BusChange::Mute(is_muted)).unwrap();
            settled(take)
        });
        level_and_side(&less(&with, &without))
    };
    assert_eq!(only(&mut take, "other").0, 0.0);
    let (through_the_door, side) = only(&mut take, "echo");
    assert!(side > 0.5, "{side}");

    take.engine.set_portal_open("door", 0.0).unwrap();
    assert!(decibels(only(&mut take, "echo").0 / through_the_door) < -10.0);
    // From the other side of the wall, the sound is as far away.
    take.engine.set_listener(Listener::at([0, 0, -8])).unwrap();
    assert!(decibels(only(&mut take, "echo").0 / through_the_door) > 8.0);
    assert_near(only(&mut take, "echo").0, libm::hypot(4.0, 4.0).sqrt().recip(), 1e-3);

    take.engine.set_position(source, [0, 0, 0]).unwrap();
    assert!(only(&mut take, "echo").0 == 0.0 && only(&mut take, "other").0 > 1e-3);
}

#[test]
fn a_rooms_tone_fills_it_comes_through_its_door_and_ends_when_it_cannot_be_heard() {
    let mut take = house(json!({}), &cellar().tone("dc"));
    let mut at = |position: [f64; 3]| {
        take.engine.set_listener(Listener::at(position)).unwrap();
        (level_and_side(&settled(&mut take)), take.engine.stats().instances)
    };
    let ((far, side), _) = at([0.0; 3]);
    let (near, inside) = (at([6.0, 0.0, 0.0]).0.0, at([0.0, 0.0, -8.0]));
    assert!(
        side > 0.6 && far > 0.1 && near > 1.5 * far && inside.0.0 > 1.5 * near,
        "{side} {far} {near}"
    );
    // It is then as loud as a sound with no place.
    assert_near(inside.0.0, std::f64::consts::SQRT_2, 1e-3);
    assert!(inside.0.1.abs() < 1e-4 && inside.1 == 1);
    assert_eq!(at([0.0, 0.0, 200.0]).1, 0);
    assert_near(at([0.0; 3]).0.0, far, 1e-4);

    take.engine.set_room("cellar", &cellar()).unwrap();
    assert_eq!(peak(&settled(&mut take)), 0.0);
    take.engine.set_room("outdoors", &Room::default().tone("sine")).unwrap();
    take.engine.set_portal("gate", &Portal::new(["hall", "outdoors"], [0, 0, 5])).unwrap();
    assert_smooth(
        &take.game(240, |engine, number| {
            engine.set_listener(Listener::at([0.0, 0.0, number as f64 / 30.0])).unwrap()
        }),
        1.5,
    );
}

#[test]
fn obstruction_dulls_only_the_direct_sound_and_occlusion_dulls_the_sends_too() {
    // The level of 200 Hz and the brightness, of the direct sound and of the send.
    let heard = |key: &str| {
        let [direct, all] = [true, false].map(|is_muted| {
            let event = json!({ "is3D": true, "sends": [{ "to": "echo" }], "clip": { "sound": "duo", "loop": true } });
            let steps = json!([{ "bus": "echo", "mute": is_muted }, { "play": "it", "as": "it", "position": [1, 0, -1] }, { "at": 0.05, "set": "it", key: 1 }]);
            studio(json!({})).event("it", event).stereo(0.3, steps).split_off(2 * frame(0.2))
        });
        [&direct, &less(&all, &direct)]
            .map(|part| (decibels(amplitude(&sides(part)[1], 200.0)), brightness(part)))
    };
    let clear = heard("volume")[0].0;
    for (key, levels) in [("obstruction", [-6.0, 0.0]), ("occlusion", [-12.0, -12.0])] {
        for ((level, brightness), expected) in heard(key).into_iter().zip(levels) {
            assert_near(level - clear, expected, 0.3);
            assert!(
                if expected < 0.0 { brightness < -15.0 } else { brightness.abs() < 0.01 },
                "{key}: {brightness}"
            );
        }
    }
    for key in ["obstruction", "occlusion"] {
        let steps = json!([{ "play": "tone", "as": "it", "position": [1, 0, 0], "fadeIn": 0.05 }, { "at": 0.4, "set": "it", key: 1 }, { "at": 0.5, "set": "it", key: 0 }]);
        assert_smooth(&studio(json!({ "format": 2 })).stereo(0.7, steps), 13.0);
    }
}

#[test]
fn rays_can_obstruct_in_place_of_occluding() {
    for (obstructs, expected) in [(false, -12.0), (true, -6.0)] {
        let mut take = studio(json!({ "scene": { "raysObstruct": obstructs } })).start();
        take.engine.add_emitter(Emit::new("hum").position([1, 0, 0]).acoustic(true)).unwrap();
        for _ in 0..40 {
            take.engine.update_with(&mut |_, _| 1.0);
            take.renderer.render(&mut [0.0; 1600]);
        }
        assert_near(decibels(level_and_side(&take.stereo(0.01)).0), expected, 0.05);
    }
}

#[test]
fn a_sound_that_was_out_of_range_or_dormant_comes_back_on_the_path_of_now() {
    for start in ["play", "emitter"] {
        let heard = |away: i32| {
            let steps = timeline(
                json!([{ start: "hiss", "position": BARREL }, { "at": 0.1, "listener": { "position": [0, 0, away] } },
                { "at": 0.4, "portal": "door", "position": [-8, 0, -2], "open": 0.7 }, { "at": 0.5, "listener": { "position": [1, 0, 0] } }]),
            );
            studio(json!({})).stereo(1.0, steps)
        };
        let (back, stayed, from) = (heard(500), heard(1), 2 * frame(0.8));
        assert!(peak(&back[2 * frame(0.3)..2 * frame(0.49)]) == 0.0 && peak(&back[from..]) > 1e-3);
        assert!(difference(&back[from..], &stayed[from..]) < 1e-6, "{start}");
    }
}

#[test]
fn each_listener_of_a_split_screen_has_its_own_room() {
    let mut take = house(json!({}), &cellar());
    take.engine.remove_portal("door").unwrap();
    take.engine.play(Play::new("hum").position([0, 0, -3])).unwrap();
    assert!(level_and_side(&settled(&mut take)).0 < 0.02);
    // This one is farther, but on the same side of the wall.
    take.engine.set_nth_listener(1, Some(Listener::at([8, 0, -3]))).unwrap();
    let (level, side) = level_and_side(&settled(&mut take));
    assert_near(level, 0.125, 1e-3);
    assert_near(side, -1.0, 1e-3);
}

#[test]
fn rooms_and_their_tones_follow_a_reload() {
    let first = studio(json!({})).clip("air", json!({ "sound": "dc", "loop": true }));
    let mut take = Take::new(first.builder().reloadable().offline().unwrap());
    take.engine.set_room("cellar", &cellar().tone("air").reverb("echo")).unwrap();
    take.engine.set_portal("door", &Portal::new(["outdoors", "cellar"], DOOR)).unwrap();
    take.engine.play(Play::new("hum").position(BARREL)).unwrap();
    let before = level_and_side(&settled(&mut take));

    // Every sound is now half as loud, and the mixer is built anew.
    let hum = json!({ "bus": "dry", "is3D": true, "distanceMin": 1, "distanceMax": 100, "clip": { "sound": "dc", "loop": true, "gain": 0.5 } });
    let mut second =
        first.clip("air", json!({ "sound": "dc", "loop": true, "gain": 0.5 })).event("hum", hum);
    second.0.settings.mixer.buses.insert(0, foley::definition::Bus::new("new"));
    take.engine.reload(second.0);
    let after = level_and_side(&settled(&mut take));
    assert_near(after.0 / before.0, 0.5, 1e-3);
    assert_near(after.1, before.1, 1e-3);
}

#[test]
fn bad_rooms_and_portals_are_refused_with_their_cause() {
    let mut engine = house(json!({}), &cellar()).engine;
    let cases = [
        (Room::default(), "box: a room needs one"),
        (hall().reverb("ecko"), "reverb: no bus \"ecko\"; did you mean \"echo\"?"),
        (hall().reverb("master"), "a bus of its own"),
        (hall().tone("hiis"), "did you mean \"hiss\"?"),
        (Room::new([f64::NAN; 3], [0; 3]), "box"),
    ];
    for (room, expected) in cases {
        let problems = engine.set_room("hall", &room).unwrap_err().to_string();
        assert!(problems.contains(expected), "{problems}");
    }
    assert_eq!(engine.room_at([0, 0, 0]), "hall");
    assert_eq!(
        engine.set_portal("loop", &Portal::new(["hall", "hall"], DOOR)),
        Err(Refusal::InvalidNumber)
    );
    assert_eq!(engine.set_portal_open("door", f32::NAN), Err(Refusal::InvalidNumber));
    assert_eq!(
        [
            engine.set_portal_open("dor", 1.0),
            engine.remove_portal("dor"),
            engine.remove_room("door")
        ],
        [Err(Refusal::UnknownName); 3]
    );

    let steps = [
        (json!({ "portal": "dor", "open": 0 }), "did you mean \"door\"?"),
        (json!({ "portal": "hatch", "between": ["hall", "celar"] }), "between[1]"),
        (json!({ "portal": "door", "size": [0, 2] }), "size"),
        (json!({ "room": "attic" }), "box: a room needs one"),
        (
            json!({ "room": "attic", "box": [[0, 0, 0], [1, 1, 1]], "reverb": "ecko" }),
            "did you mean \"echo\"?",
        ),
        (json!({ "emitter": "hum", "shape": { "sphere": -1 } }), "a radius is from 0"),
    ];
    for (step, expected) in steps {
        let parsed = Script::from_json(
            json!({ "timeline": timeline(json!([step])) }).to_string().as_bytes(),
        );
        let player = parsed.into_result().map_err(|it| it.to_string()).and_then(|script| {
            ScriptPlayer::new(script, studio(json!({})).builder()).map_err(|it| it.to_string())
        });
        let problems = player.err().unwrap_or_default();
        assert!(
            problems.contains("timeline[3]") && problems.contains(expected),
            "{expected}: {problems}"
        );
    }
}

#[test]
fn walking_among_rooms_allocates_nothing_on_either_thread_once_it_is_warm() {
    let mut take = house(json!({ "listening": "headphones" }), &cellar().reverb("echo").tone("dc"));
    (0..10).for_each(|x| _ = take.engine.play(Play::new("hiss").position([x, 0, 3 - x])).unwrap());
    let mut walk = || {
        calls_during(|| {
            for number in 0..100 {
                take.engine
                    .set_listener(Listener::at([6.0, 0.0, 3.0 - 0.1 * f64::from(number)]))
                    .unwrap();
                take.engine.set_portal_open("door", 1.0 - number as f32 / 200.0).unwrap();
                take.engine.update();
                take.renderer.render(&mut [0.0; 1600]);
            }
        })
    };
    walk();
    assert_eq!(walk(), 0);
}

proptest! {
    #![proptest_config(property_config(48))]

    /// Rooms in a row, each four metres long, with doors in a straight line. So the way is straight, and its level is
    /// that of the doors multiplied, together with what comes through the walls.
    #[test]
    fn a_row_of_rooms_is_heard_as_a_plain_model_says(
        doors in prop::collection::vec(prop_oneof![Just(0.0f32), Just(1.0), 0.0f32..1.0], 5),
        listener in 0usize..6,
        source in 0usize..6,
    ) {
        let mut take = studio(json!({})).start();
        take.engine.play(Play::new("hum").position([4 * source as i32 + 1, 0, 0])).unwrap();
        take.engine.set_listener(Listener::at([4 * listener as i32 + 3, 0, 0])).unwrap();
        for index in 0..6 {
            take.engine.set_room(&index.to_string(), &Room::new([4 * index, -2, -5], [4 * index + 4, 2, 5])).unwrap();
        }
        for (index, open) in (1..).zip(&doors) {
            let (before, after) = ((index - 1).to_string(), index.to_string());
            take.engine.set_portal(&after, &Portal::new([&before, &after], [4 * index, 0, 0])).unwrap();
            take.engine.set_portal_open(&after, *open).unwrap();
        }
        let through: f32 = doors[listener.min(source)..listener.max(source)].iter().product();
        let gain = libm::hypot(through.into(), libm::pow(10.0, -1.5)).min(1.0);
        let distance = (4.0 * (source as f64 - listener as f64) - 2.0).abs();
        assert_near(decibels(level_and_side(&settled(&mut take)).0 * distance / gain), 0.0, 0.05);
    }
}
