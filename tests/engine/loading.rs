//! Loading on other threads, while the game goes on.

use std::sync::mpsc;

use foley::{
    Bank, Emit, Ending, Engine, Gain, LoadId, Notice, Play, Problems, Project, Refusal, Script,
    ScriptPlayer, Seconds, definition::WhileLoading,
};
use foley_tests::{
    allocator::calls_during,
    measure::{onsets, peak},
    pulse::wait_until,
    signal::{RATE, frame, noise, side, wav},
    studio::{Take, folder_of, play_out},
};
use serde_json::json;

use crate::budget::{FRAMES, game};

fn live(folder: &tempfile::TempDir) -> Take {
    Take::new(Engine::builder(Project::open(folder.path()).unwrap()).manual().unwrap())
}

/// Renders with no update, and so with no news of what has been loaded.
fn render(take: &mut Take, frames: usize) -> Vec<f32> {
    let mut samples = vec![0.0; 2 * frames];
    assert_eq!(calls_during(|| take.renderer.render(&mut samples)), 0);
    side(&samples, 0)
}

fn wait_for(take: &mut Take, load: LoadId) -> Problems {
    let is_it = |notice: &Notice| match notice {
        Notice::Loaded { load: own, problems, .. } if *own == load => Some(problems.clone()),
        _ => None,
    };
    wait_until("it is loaded", || {
        take.notices.extend_from_slice(take.engine.update());
        take.notices.iter().any(|it| is_it(it).is_some())
    });
    assert_eq!(take.engine.load_progress(load), None);
    take.notices.iter().find_map(is_it).unwrap()
}

fn wait_for_name(take: &mut Take, name: &str) {
    let load = take.engine.start_loading(name).unwrap();
    assert_eq!(wait_for(take, load), Problems::default());
}

#[test]
fn a_play_waits_starts_late_in_its_place_or_is_refused_as_its_event_says() {
    for (choice, missed) in [("wait", 0), ("late", 12_800), ("refuse", 0)] {
        let folder = game(8.0, json!({ "whileLoading": choice }));
        let mut take = live(&folder);
        let outcome = take.engine.play("e4");
        assert_eq!(outcome.err(), (choice == "refuse").then_some(Refusal::NotLoaded));
        assert_eq!(peak(&render(&mut take, 12_800 - 128)), 0.0);
        wait_for_name(&mut take, "e4");
        if outcome.is_err() {
            take.engine.play("e4").unwrap();
        }
        // The limiter's delay comes first, and a late start has a ramp.
        assert_eq!(
            render(&mut take, 9128)[1128..],
            noise(4, FRAMES)[missed + 1000..][..8000],
            "{choice}"
        );
    }
}

#[test]
fn a_play_that_waits_takes_changes_and_can_be_stopped() {
    let folder = game(8.0, json!({}));
    let mut take = live(&folder);
    let [kept, stopped] =
        ["bare", "e1"].map(|name| take.engine.play(Play::new(name).looping(true)).unwrap());
    take.engine.set_volume(kept, Gain(0.5), Seconds(0.0)).unwrap();
    take.engine.stop(stopped);
    render(&mut take, 1280);
    wait_until("both are loaded", || {
        take.notices.extend_from_slice(take.engine.update());
        take.engine.stats().sound_bytes.decoded == 1 << 19 && take.engine.update().is_empty()
    });
    let expected = Vec::from_iter(noise(77, FRAMES).repeat(2).iter().map(|it| it / 2.0));
    assert_eq!(render(&mut take, 2 * FRAMES + 128)[128..], expected);
    assert!(
        matches!(take.notices[..], [Notice::Ended { instance, why: Ending::Stopped, .. }] if instance == stopped)
    );
}

#[test]
fn a_load_gives_its_progress_and_a_notice_with_any_fault() {
    let folder = game(8.0, json!({}));
    let mut take = live(&folder);
    let load = take.engine.start_loading("both").unwrap();
    assert_eq!(take.engine.load_progress(load).map(|it| (it.done, it.total)), Some((0, 2)));
    assert!(
        !take.engine.is_loaded("both")
            && wait_for(&mut take, load).is_empty()
            && take.engine.is_loaded("both")
    );
    // Its sound is in memory, so it need not wait.
    take.engine.play(Play::new("e1").while_loading(WhileLoading::Refuse)).unwrap();

    let waiting = take.engine.play("junk").unwrap();
    let load = take.engine.start_loading("junk").unwrap();
    assert!(wait_for(&mut take, load).to_string().contains("sounds/junk.wav: not a WAV"));
    take.left(0.1);
    assert!(
        !take.engine.is_alive(waiting) && take.engine.play("junk") == Err(Refusal::MissingSound)
    );
    assert_eq!(take.engine.start_loading("nothing"), Err(Refusal::UnknownName));
}

#[test]
fn with_no_budget_a_sound_can_be_loaded_ahead_and_a_first_play_still_starts_at_once() {
    let folder = game(8.0, json!({}));
    std::fs::write(folder.path().join("foley.json"), "{}").unwrap();
    std::fs::write(folder.path().join("sounds/other.wav"), wav(RATE, 1, &[0.5])).unwrap();
    let mut take = live(&folder);
    wait_for_name(&mut take, "bare");
    std::fs::remove_file(folder.path().join("sounds/bare.wav")).unwrap();
    take.engine.play("other").unwrap();
    assert_eq!(onsets(&take.left(0.1)), [0]);
    take.engine.play("bare").unwrap();
    assert!(peak(&take.left(0.1)) > 0.2);
}

#[test]
fn a_recording_has_each_late_load_and_replays_to_the_same_samples() {
    let folder = game(0.6, json!({ "whileLoading": "late", "maxInstances": 2, "is3D": true }));
    let (builder, path) = (
        || Engine::builder(Project::open(folder.path()).unwrap()),
        folder.path().join("take.json"),
    );
    let mut take = Take::new(builder().record(&path).manual().unwrap());
    take.engine.set_tracing(true);
    let mut heard = Vec::new();
    for step in 0..200 {
        match step % 20 {
            0 => {
                _ = take
                    .engine
                    .play(Play::new(&*format!("e{}", step / 20)).volume(Gain(0.3)))
                    .unwrap()
            }
            7 => {
                _ = take
                    .engine
                    .play(Play::new(&*format!("s{}", step % 9)).volume(Gain(0.3)))
                    .unwrap()
            }
            9 => {
                _ = take.engine.add_emitter(Emit::new("both").position([step / 10, 0, 2])).unwrap()
            }
            _ => {}
        }
        heard.extend(render(&mut take, 1500));
        std::thread::sleep(std::time::Duration::from_millis(2));
        take.engine.update();
    }
    let trace = String::from_iter(take.engine.take_trace().iter().map(ToString::to_string));
    assert!(["\"release\"", "\"loaded\"", "\"unloaded\""].iter().all(|kind| trace.contains(kind)));
    drop(take);
    let mut player =
        ScriptPlayer::new(Script::open(&path).into_result().unwrap(), builder()).unwrap();
    assert!(side(&play_out(&mut player), 0)[..heard.len()] == heard && peak(&heard) > 0.1);
    assert!(player.take_problems().iter().all(|it| it.place == "memory.budgetMiB"));
}

/// The bank `Cave` has a hundred events, each of which includes the next. It shares the sound `tick` with `Main`.
fn banks(settings: serde_json::Value) -> tempfile::TempDir {
    let text = |value: serde_json::Value| value.to_string().into_bytes();
    let clip = |number: u32| {
        if number % 10 == 9 {
            json!({ "sound": "tick" })
        } else {
            json!({ "event": format!("cave/e{}", number + 1) })
        }
    };
    let events = (0..100).map(|number| {
        (format!("events/cave/e{number}.json"), text(json!({ "clip": clip(number) })))
    });
    let mut settings = settings;
    settings["banks"] =
        json!({ "share": true, "content": { "Cave": ["events/cave", "profiles/bat"] } });
    let profile =
        json!({ "entries": [{ "event": "squeak", "variants": [{ "event": "cave/e0" }] }] });
    let others = [
        ("foley.json", text(settings)),
        ("sounds/tick.wav", wav(RATE, 1, &[0.5])),
        ("profiles/bat.json", text(profile)),
        ("events/menu.json", text(json!({ "clip": { "sound": "tick" } }))),
    ];
    folder_of(crate::banks::pack(
        folder_of(events.chain(others.map(|(name, bytes)| (name.to_owned(), bytes)))).path(),
    ))
}

#[test]
fn a_bank_loads_in_the_background_and_what_it_holds_is_refused_quietly_until_then() {
    for settings in [json!({}), json!({ "memory": { "budgetMiB": 1 } })] {
        let folder = banks(settings);
        let project =
            Project::from_init_bank(Bank::open(folder.path().join("Init.bank")).unwrap()).unwrap();
        let mut take = Take::new(Engine::builder(project).manual().unwrap());
        let ((go, wait), path) = (mpsc::channel(), folder.path().join("Cave.bank"));
        let load = take
            .engine
            .start_loading_bank_with(move || wait.recv().map(|()| Bank::open(path)).unwrap());
        take.left(0.1);
        assert_eq!(take.engine.play("cave/e0"), Err(Refusal::NotLoaded));
        go.send(()).unwrap();
        wait_until("it plays", || {
            take.notices.extend_from_slice(take.engine.update());
            take.engine
                .start_loading("cave/e0")
                .inspect_err(|it| assert_eq!(*it, Refusal::NotLoaded))
                .is_ok()
        });
        assert!(wait_for(&mut take, load).is_empty() && take.engine.banks().eq(["Cave"]));
        wait_for_name(&mut take, "cave/e0");
        let bat = take.engine.rig("bat").unwrap();
        take.engine.post(bat, "squeak").unwrap();
        assert_eq!(peak(&take.left(0.1)), 0.5);
        assert!(
            !take.notices.iter().any(|it| matches!(it, Notice::Problem(_))),
            "{:?}",
            take.notices
        );

        for (file, cause) in [
            ("Cave.bank", "loaded already"),
            ("Gone.bank", "cannot be read"),
            ("Init.bank", "init bank"),
        ] {
            let load = take.engine.start_loading_bank(folder.path().join(file));
            assert!(wait_for(&mut take, load).to_string().contains(cause), "{file}");
        }
        take.engine.unload_bank("Cave").unwrap();
        assert_eq!(take.engine.play("cave/e0"), Err(Refusal::UnknownName));
    }
}

#[test]
fn offline_a_load_is_over_by_the_next_update_and_a_script_can_ask_for_one() {
    let folder = banks(json!({}));
    let project =
        Project::from_init_bank(Bank::open(folder.path().join("Init.bank")).unwrap()).unwrap();
    let mut take = Take::new(Engine::builder(project).offline().unwrap());
    take.engine.start_loading_bank(folder.path().join("Main.bank"));
    assert!(
        matches!(take.engine.update(), [Notice::Loaded { problems, .. }] if problems.is_empty())
    );
    take.engine.play("menu").unwrap();

    let folder = game(8.0, json!({ "whileLoading": "refuse" }));
    let studio = foley_tests::studio::Studio(Project::open(folder.path()).unwrap());
    let heard = studio.left(1.0, json!([{ "load": "e2" }, { "play": "e3" }]));
    assert_eq!(heard, noise(3, frame(1.0)));
}
