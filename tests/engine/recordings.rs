//! Recording a live engine, and replaying it.

use std::{
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use foley::{
    BusChange, Category, Cue, Document, Emit, Engine, Frame, Gain, Listener, Pitch, Play, Priority,
    Project, Request, Script, ScriptPlayer, Seconds,
    definition::{Bus, BusEffect},
    testing::Audio,
};
use foley_tests::{
    allocator::calls_during,
    measure::peak,
    mutate::Mutator,
    signal::{RATE, frame, noise, sine, wav},
    studio::{Take, folder_of},
};
use serde_json::{Value, json};
use tempfile::TempDir;

fn project() -> TempDir {
    let text = |value: Value| value.to_string().into_bytes();
    let hits = json!([{ "sound": "a", "pitch": [0.8, 1.2] }, { "sound": "b" }, { "sound": "hum", "lowPass": 500 }]);
    let gain = json!({ "parameter": "x", "points": [[0, 0.2], [1, 1]] });
    folder_of([
        (
            "foley.json",
            text(json!({
                "maxVoices": 12, "commandRing": 64, "scene": { "budget": 3 }, "parameters": [{ "name": "x", "smoothing": 0.1 }],
                "buses": [{ "name": "world", "sends": [{ "to": "room", "gain": 0.3 }] }, { "name": "room", "effects": [{ "type": "reverb" }] }],
                "snapshots": [{ "name": "cave", "fade": 0.1, "buses": { "world": { "volume": 0.5 } } }],
            })),
        ),
        ("sounds/a.wav", wav(44_100, 1, &noise(1, 2000))),
        ("sounds/b.wav", wav(RATE, 2, &noise(2, 9000))),
        ("sounds/hum.wav", wav(RATE, 1, &sine(RATE, 200.0, 0.1))),
        (
            "events/hit.json",
            text(
                json!({ "bus": "world", "is3D": true, "maxInstances": 6, "clip": { "random": hits, "shuffle": true } }),
            ),
        ),
        (
            "events/fire.json",
            text(
                json!({ "is3D": true, "doppler": true, "clip": { "repeat": { "random": hits, "avoidLast": 1 }, "gain": gain } }),
            ),
        ),
        (
            "profiles/hero.json",
            text(
                json!({ "entries": [{ "event": "step", "cooldown": 0.03, "polyphony": 2, "variants": [{ "event": "hit" }] }] }),
            ),
        ),
    ])
}

pub fn recorded(folder: &Path) -> Take {
    let builder = Engine::builder(Project::open(folder).unwrap());
    Take::new(builder.record(folder.join("recordings/take.json")).manual().unwrap())
}

/// The samples, the problems and the trace.
pub fn replay(folder: &Path) -> (Vec<f32>, String, String) {
    let parsed = Script::open(folder.join("recordings/take.json"));
    let script = parsed.value.unwrap_or_else(|| panic!("{}", parsed.problems));
    let project = Project::open(folder.join("recordings").join(script.project().unwrap())).unwrap();
    let mut player = ScriptPlayer::new(script, Engine::builder(project)).unwrap();
    player.engine().set_tracing(true);
    let samples = Audio::of_script(&mut player).samples().to_vec();
    let trace = player.engine().take_trace().iter().map(|line| format!("{line}\n")).collect();
    (samples, format!("{}{}", parsed.problems, player.take_problems()), trace)
}

fn play_a_game(engine: &mut Engine, is_over: impl Fn(&Engine) -> bool) {
    let (hero, mut dice, mut latest) = (engine.rig("hero").unwrap(), Mutator::new(1), None);
    for number in 0..12 {
        engine.add_emitter(Emit::new("fire").position([4 * number, 0, 3])).unwrap();
    }
    let pool = engine.found_pool("a", 2).unwrap();
    engine.play(Play::from(pool).looping(true).volume(Gain(0.1))).unwrap();
    let mut extra = Bus::new("extra");
    extra.effects.push(BusEffect::new("delay").with("time", 0.01));
    while !is_over(engine) {
        let number = dice.below(1000) as f32 / 1000.0;
        let _ = engine.post(hero, Request::new("step"));
        let _ = engine.set_listener(
            Listener::at([number * 40.0, 0.0, 0.0]).facing([number, 0.1, -1.0], [0, 1, 0]),
        );
        let soon = Frame(engine.now().0 + dice.below(3000) as u64);
        let _ = match dice.below(9) {
            0 => engine
                .at(soon, |it| it.play(Play::new("fire").bus("extra")))
                .map(|it| latest.replace(it).into_iter().for_each(|it| engine.stop(it))),
            1 => engine.set_parameter("x", number),
            2 => engine.set_snapshot("cave", number, None),
            3 => engine.at(soon, |it| {
                it.change_bus(
                    "room",
                    BusChange::Effect("reverb", "decay", 0.2 + number, Seconds(0.0)),
                )
            }),
            4 => engine.add_bus(&extra).map(drop).or(Ok(())),
            5 => engine.remove_bus("extra"),
            6 => {
                latest.map_or(Ok(()), |it| engine.set_pitch(it, Pitch(0.5 + number), Seconds(0.05)))
            }
            7 => latest.map_or(Ok(()), |it| engine.set_instance_parameter(it, "x", number)),
            _ => engine.stop_bus("world", Some(Seconds(0.02).into())),
        };
        engine.update();
        std::thread::sleep(Duration::from_micros(dice.below(9000) as u64));
    }
}

#[test]
fn eight_threads_and_ragged_frames_replay_to_the_bytes_that_were_played() {
    let folder = project();
    let Take { mut engine, mut renderer, .. } = recorded(folder.path());
    let (hit, is_over, mut live) =
        (engine.load("hit").unwrap(), &AtomicBool::new(false), Vec::new());
    std::thread::scope(|scope| {
        for thread in 0..8 {
            let submitter = engine.submitter();
            scope.spawn(move || {
                let (object, mut dice) = (
                    submitter.register([Priority::Normal, Priority::Spam][thread % 2]).unwrap(),
                    Mutator::new(thread as u64),
                );
                while !is_over.load(Relaxed) {
                    let _ = submitter.set_position(object, [dice.below(40) as f64, 0.0, 1.0]);
                    let _ = submitter
                        .post(object, Cue::new(hit).category(Category::Impact).strength(0.3));
                    std::thread::sleep(Duration::from_micros(dice.below(8000) as u64));
                }
            });
        }
        scope.spawn(|| {
            let mut dice = Mutator::new(9);
            while !is_over.load(Relaxed) {
                let mut buffer = vec![0.0; 2 * dice.below(700)];
                assert_eq!(calls_during(|| renderer.render(&mut buffer)), 0);
                live.extend(buffer);
                std::thread::sleep(Duration::from_millis(2));
            }
        });
        play_a_game(&mut engine, |engine| engine.now().0 > 5 * u64::from(RATE));
        is_over.store(true, Relaxed);
    });
    assert!(engine.queue_counters().posted > 100 && peak(&live) > 0.1);
    drop(engine);

    let (again, problems, trace) = replay(folder.path());
    assert_eq!(problems, "");
    assert!(
        again.len() - live.len() < 2 * foley::QUANTUM,
        "it ends with the quantum that was playing"
    );
    assert_eq!(live.iter().zip(&again).position(|(a, b)| a.to_bits() != b.to_bits()), None);
    assert!(trace.contains("the entry is cooling down"), "refusals are kept");
    let path = folder.path().join("recordings/take.json");
    assert!(
        Script::from_json(&std::fs::read(&path).unwrap()).value == Script::open(&path).value,
        "it is an ordinary script"
    );
}

fn short_take(folder: &Path) -> Vec<f32> {
    let mut take = recorded(folder);
    let heard =
        Audio::render(&mut take.engine, &mut take.renderer, Seconds(2.0), |engine, frame| {
            let _ = (frame % 10 == 0).then(|| engine.play(Play::new("hit").volume(Gain(0.5))));
        });
    heard.samples().to_vec()
}

#[test]
fn a_recording_cut_off_anywhere_replays_up_to_the_cut() {
    let folder = project();
    let (live, path) = (short_take(folder.path()), folder.path().join("recordings/take.json"));
    let whole = std::fs::read(&path).unwrap();
    let (first_line, mut longest) = (whole.iter().position(|byte| *byte == b'\n').unwrap(), 0);
    for cut in (first_line..whole.len() - 40).step_by(97) {
        std::fs::write(&path, &whole[..cut]).unwrap();
        let (again, problems, _) = replay(folder.path());
        assert!(
            live.starts_with(&again) && again.len() >= longest && problems.contains("cut off"),
            "{cut}: {problems}"
        );
        longest = again.len();
    }
    assert!(longest > 2 * frame(1.6));
}

#[test]
fn what_has_changed_since_a_recording_is_named() {
    let folder = project();
    short_take(folder.path());
    let fire = std::fs::read_to_string(folder.path().join("events/fire.json")).unwrap();
    std::fs::write(
        folder.path().join("events/fire.json"),
        format!("// A comment is no change.\n{fire}"),
    )
    .unwrap();
    std::fs::write(folder.path().join("sounds/a.wav"), wav(44_100, 1, &noise(7, 2000))).unwrap();
    std::fs::write(folder.path().join("profiles/hero.json"), "{}").unwrap();
    let problems = replay(folder.path()).1;
    let expected = [
        "profiles/hero.json has changed since this was recorded",
        r#"the sound "a" has changed since this was recorded"#,
    ];
    assert!(
        problems.lines().count() == 2 && expected.iter().all(|it| problems.contains(it)),
        "{problems}"
    );
}

#[test]
fn a_damaged_recording_is_refused_or_played_and_never_panics() {
    let folder = project();
    let mut take = recorded(folder.path());
    let mut frames = 0..40;
    let frames = std::cell::RefCell::new((&mut frames, &mut take.renderer));
    play_a_game(&mut take.engine, |_| {
        let (frames, renderer) = &mut *frames.borrow_mut();
        renderer.render(&mut [0.0; 256]);
        frames.next().is_none()
    });
    drop(take);
    let seed: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("recordings/take.json")).unwrap())
            .unwrap();
    let project = Project::open(folder.path()).unwrap();
    crate::fuzz::fuzz(300, |mutator| {
        let mut tree = seed.clone();
        mutator.graft(&mut tree["timeline"], &seed);
        let Some(mut script) = Script::from_json(tree.to_string().as_bytes()).value else { return };
        script.set_seconds(Seconds(0.12));
        let heard = Audio::of_script(
            &mut ScriptPlayer::new(script, Engine::builder(project.clone())).unwrap(),
        );
        assert!(heard.samples().iter().all(|sample| sample.is_finite()));
    });
}

#[test]
fn a_kept_render_matches_itself_and_says_where_another_differs() {
    let audio = Audio::new(Default::default(), 2, noise(1, 96_000));
    let folder = folder_of([("kept.wav", audio.to_wav())]);
    audio.assert_matches(folder.path().join("kept.wav"));
    let mut samples = audio.samples().to_vec();
    samples[48_001] += 0.1;
    let other = Audio::new(Default::default(), 2, samples);
    let panic = std::panic::catch_unwind(|| other.assert_matches(folder.path().join("kept.wav")))
        .unwrap_err();
    assert!(
        panic
            .downcast_ref::<String>()
            .unwrap()
            .contains("-20.0 dBFS, at 0.5000 s (frame 24000) in channel 2")
    );
}

#[test]
fn a_recording_that_another_tool_has_saved_plays_the_same() {
    let folder = project();
    let (live, path) = (short_take(folder.path()), folder.path().join("recordings/take.json"));
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.contains(r#""command":1,"#));
    let pointed = text.replace(r#""command":1,"#, r#""command":1.0,"#).replace('\n', "\r\n");
    for saved in [format!("\u{feff}{pointed}"), pointed] {
        std::fs::write(&path, saved).unwrap();
        assert!(replay(folder.path()).0 == live);
    }
}

/// The variable belongs to the process, so the comparison runs in a second copy of this test.
#[test]
fn only_a_switched_on_foley_update_rewrites_a_golden() {
    if let Some(golden) = std::env::var_os("FOLEY_TEST_GOLDEN") {
        let (mut engine, mut renderer) = Engine::builder(Project::default()).offline().unwrap();
        return Audio::render(&mut engine, &mut renderer, Seconds(0.01), |_, _| {})
            .assert_matches(golden);
    }
    let old = wav(RATE, 2, &[0.5; 960]);
    for (value, rewrites) in [("0", false), ("", false), ("false", false), ("1", true)] {
        let folder = folder_of([("golden.wav", &old)]);
        let golden = folder.path().join("golden.wav");
        let run = std::process::Command::new(std::env::current_exe().unwrap())
            .args([std::thread::current().name().unwrap(), "--exact"])
            .env("FOLEY_UPDATE", value)
            .env("FOLEY_TEST_GOLDEN", &golden)
            .output();
        assert_eq!(
            [run.unwrap().status.success(), std::fs::read(golden).unwrap() != old],
            [rewrites; 2],
            "{value:?}"
        );
    }
}
