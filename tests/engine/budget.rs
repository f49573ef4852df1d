//! Under a budget, sounds are loaded as they are needed and unloaded when they are not.

use foley::{Engine, Notice, Play, Project, Script, ScriptPlayer};
use foley_tests::{
    measure::onsets,
    signal::{RATE, frame, noise, wav},
    studio::{Studio, Take, demo_folder, folder_of, play_out},
};
use serde_json::{Value, json};

/// A quarter of a MiB when decoded.
pub const FRAMES: usize = 1 << 16;

/// Sounds `s0` to `s9`, each with an event `e0` to `e9`, and the event `both` for the first two.
pub fn game(budget: f64, event: Value) -> tempfile::TempDir {
    let text = |value: Value| value.to_string().into_bytes();
    let with_clip = |clip: Value| {
        let mut event = event.clone();
        event["clip"] = clip;
        text(event)
    };
    let each = (0..10).flat_map(|number| {
        [
            (format!("sounds/s{number}.wav"), wav(RATE, 1, &noise(number, FRAMES))),
            (format!("events/e{number}.json"), with_clip(json!({ "sound": format!("s{number}") }))),
        ]
    });
    folder_of(each.chain([
        ("foley.json".to_owned(), text(json!({ "memory": { "budgetMiB": budget } }))),
        (
            "events/both.json".to_owned(),
            with_clip(json!({ "layers": [{ "sound": "s0" }, { "sound": "s1" }] })),
        ),
        ("sounds/bare.wav".to_owned(), wav(RATE, 1, &noise(77, FRAMES))),
        ("sounds/junk.wav".to_owned(), b"not audio".to_vec()),
    ]))
}

fn loaded(engine: &Engine) -> String {
    (0..10)
        .filter(|number| engine.is_loaded(&format!("e{number}")))
        .map(|number| number.to_string())
        .collect()
}

#[test]
fn past_the_budget_what_was_least_recently_used_and_is_not_playing_goes() {
    let folder = game(1.0, json!({}));
    let mut take = Studio(Project::open(folder.path()).unwrap()).start();
    assert_eq!(
        (take.engine.stats().sound_bytes.total(), take.engine.length("e3").is_ok()),
        (0, true)
    );
    take.engine.play(Play::new("s9").looping(true).volume(foley::Gain(0.0))).unwrap();
    for (number, expected) in [(0, "0"), (1, "01"), (2, "012"), (0, "012"), (3, "023"), (1, "013")]
    {
        take.engine.play(&*format!("e{number}")).unwrap();
        let heard = take.left(1.5);
        assert_eq!(heard[onsets(&heard)[0]..][..FRAMES], noise(number, FRAMES));
        assert_eq!(loaded(&take.engine), expected);
        assert!(take.engine.stats().sound_bytes.total() <= 1 << 20);
    }
    assert!(!take.notices.iter().any(|notice| matches!(notice, Notice::Problem(_))));
}

#[test]
fn a_sound_is_counted_once_and_stays_while_anything_loaded_has_it() {
    let folder = game(0.5, json!({}));
    let mut take = Studio(Project::open(folder.path()).unwrap()).start();
    take.engine.load("e0").and(take.engine.load("both")).unwrap();
    take.left(0.01);
    assert_eq!(
        (take.engine.stats().sound_bytes.decoded, loaded(&take.engine)),
        (1 << 19, "0".to_owned())
    );
    take.engine.load("e0").and(take.engine.load("e5")).unwrap();
    take.left(0.01);
    assert_eq!(
        (take.engine.stats().sound_bytes.decoded, loaded(&take.engine)),
        (1 << 19, "05".to_owned())
    );
}

#[test]
fn what_plays_is_never_cut_for_the_budget_and_that_is_told_once() {
    let folder = game(0.1, json!({}));
    let mut take = Studio(Project::open(folder.path()).unwrap()).start();
    take.engine.play("e1").unwrap();
    assert_eq!(take.frames(120, |_, _| {})[..FRAMES], noise(1, FRAMES));
    let told = take
        .notices
        .iter()
        .filter(|it| matches!(it, Notice::Problem(it) if it.place == "memory.budgetMiB"));
    assert_eq!((told.count(), take.engine.stats().sound_bytes.total()), (1, 0));
}

#[test]
fn the_demo_is_the_same_with_no_room_at_all() {
    for name in ["demo.json", "music.json"] {
        let [plain, tight] = [None, Some(0.0)].map(|budget| {
            let mut project = Project::open(demo_folder()).unwrap();
            project.settings.memory.budget_mib = budget;
            let script = Script::open(demo_folder().join(name)).into_result().unwrap();
            play_out(&mut ScriptPlayer::new(script, Engine::builder(project)).unwrap())
        });
        assert!(plain == tight, "{name}");
    }
}

#[test]
fn a_loop_follows_a_hot_reload_under_a_budget() {
    let studio = |gain: f32| {
        let studio = Studio::new(json!({ "memory": { "budgetMiB": 0 } })).file(
            "file",
            RATE,
            1,
            &[0.5; 4800],
        );
        studio.clip("it", json!({ "sound": "file", "loop": true, "gain": gain }))
    };
    let mut take = Take::new(studio(1.0).builder().reloadable().offline().unwrap());
    take.engine.play("it").unwrap();
    assert_eq!(take.frames(20, |_, _| {})[frame(0.3)], 0.5);
    take.engine.reload(studio(0.5).0);
    assert_eq!(take.frames(20, |_, _| {})[frame(0.3)], 0.25);
}
