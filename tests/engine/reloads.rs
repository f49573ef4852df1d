//! Edits that reach a running engine.

use std::time::{Duration, Instant};

use foley::{BusChange, Engine, Gain, InstanceId, Notice, Play, Project, Request, Seconds};
use foley_tests::{
    allocator::calls_during,
    measure::{amplitude, difference, worst_click},
    signal::{RATE, frame, side, sine, wav},
    studio::{Studio, Take, folder_of},
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::assert_near;

/// Plays 200 Hz through the bus `world`, and 500 Hz through the master.
struct Game {
    folder: TempDir,
    take: Take,
    hum: InstanceId,
    heard: Vec<f32>,
}

fn tone(hertz: f64) -> Vec<u8> {
    wav(RATE, 1, &Vec::from_iter(sine(RATE, hertz, 0.5).iter().map(|sample| sample / 2.0)))
}

fn hum(gain: f64, sound: &str) -> String {
    json!({ "bus": "world", "clip": { "sound": sound, "loop": true, "gain": gain } }).to_string()
}

fn settings(world: Value) -> String {
    json!({ "buses": [world] }).to_string()
}

impl Game {
    fn new() -> Self {
        let profile = json!({ "entries": [{ "event": "step", "variants": [{ "sound": "low" }] }] });
        let folder = folder_of([
            ("foley.json", settings(json!({ "name": "world" })).into_bytes()),
            ("sounds/low.wav", tone(200.0)),
            ("sounds/high.wav", tone(500.0)),
            ("events/hum.json", hum(1.0, "low").into_bytes()),
            ("profiles/hero.json", profile.to_string().into_bytes()),
        ]);
        let mut take = Take::new(
            Engine::builder(Project::open(folder.path()).unwrap()).watch().offline().unwrap(),
        );
        take.engine.play(Play::new("high").looping(true)).unwrap();
        let hum = take.engine.play("hum").unwrap();
        let mut game = Self { folder, take, hum, heard: Vec::new() };
        game.play(6);
        game.take.notices.clear();
        game
    }

    fn play(&mut self, frames: usize) {
        for _ in 0..frames {
            let mut stereo = [0.0; 1600];
            assert_eq!(calls_during(|| self.take.renderer.render(&mut stereo)), 0);
            self.heard.extend(side(&stereo, 0));
            self.take.notices.extend_from_slice(self.take.engine.update());
        }
    }

    /// Plays on until the save is told of, and a while after. Returns what was told.
    fn save(&mut self, file: &str, bytes: impl AsRef<[u8]>) -> String {
        let saved = Instant::now();
        std::fs::write(self.folder.path().join(file), bytes).unwrap();
        while self.take.notices.is_empty() {
            assert!(saved.elapsed() < Duration::from_secs(30), "{file} is never noticed");
            std::thread::sleep(Duration::from_millis(16));
            self.play(1);
        }
        println!("{file} took {:?}", saved.elapsed());
        self.play(18);
        let told = self.take.notices.drain(..).map(|notice| match notice {
            Notice::Reloaded { files, .. } => format!("reloaded {}\n", files.join(" ")),
            Notice::Problem(problem) => format!("{problem}\n"),
            other => panic!("no loop starts or ends, but {other:?}"),
        });
        told.collect()
    }

    fn level(&self, hertz: f64) -> f64 {
        amplitude(&self.heard[self.heard.len() - frame(0.1)..], hertz)
    }

    /// The latest of it is what two loops that were never touched would give.
    #[track_caller]
    fn assert_plays(&self, hertz: f64, gain: f32) {
        let (low, high, start) =
            (sine(RATE, hertz, 0.5), sine(RATE, 500.0, 0.5), self.heard.len() - frame(0.1));
        let expected: Vec<_> = (start..self.heard.len())
            .map(|at| (gain * low[at % low.len()] + high[at % low.len()]) / 2.0)
            .collect();
        assert!(
            difference(&self.heard[start..], &expected) < 1e-4,
            "{}",
            difference(&self.heard[start..], &expected)
        );
        assert!(worst_click(&self.heard[100..]) < -50.0, "{}", worst_click(&self.heard[100..]));
    }
}

#[test]
fn an_edited_loop_goes_on_in_phase_with_no_click_under_the_same_handle() {
    let mut game = Game::new();
    game.take.engine.set_volume(game.hum, Gain(0.5), Seconds(0.0)).unwrap();
    assert_eq!(game.save("events/hum.json", hum(0.5, "low")), "reloaded events/hum.json\n");
    game.assert_plays(200.0, 0.25);
    assert_eq!(game.save("sounds/low.wav", tone(300.0)), "reloaded sounds/low.wav\n");
    game.assert_plays(300.0, 0.25);
    assert_near(amplitude(&game.heard, 500.0), 0.25, 1e-3);
    game.take.engine.stop(game.hum);
    game.play(12);
    game.assert_plays(300.0, 0.0);
}

#[test]
fn a_broken_or_half_written_save_is_told_of_and_the_last_good_version_plays_on() {
    let mut game = Game::new();
    let hero = game.take.engine.rig("hero").unwrap();
    let lost = json!({ "entries": [{ "event": "step", "variants": [{ "sound": "nowhere" }] }] });
    let saves = [
        ("events/hum.json", hum(0.5, "low").as_bytes()[..20].to_vec(), "not valid JSON"),
        ("events/hum.json", Vec::new(), "empty"),
        ("events/hum.json", hum(-1.0, "low").into_bytes(), "clip.gain"),
        ("sounds/low.wav", tone(300.0)[..9000].to_vec(), "cut short"),
        ("events/hum.json", hum(0.5, "nowhere").into_bytes(), "no sound"),
        ("profiles/hero.json", lost.to_string().into_bytes(), "no sound"),
        (
            "foley.json",
            settings(json!({ "name": "world", "parent": "world" })).into_bytes(),
            "cycle",
        ),
    ];
    for (file, bytes, cause) in saves {
        let told = game.save(file, bytes);
        assert!(told.lines().any(|line| line.starts_with(file) && line.contains(cause)), "{told}");
        game.assert_plays(200.0, 1.0);
    }
    game.save("events/hum.json", hum(0.5, "low"));
    game.assert_plays(200.0, 0.5);
    assert!(game.take.engine.post(hero, Request::new("step")).is_ok());
}

#[test]
fn the_mixer_and_the_pump_follow_foley_json_and_keep_what_the_game_has_set() {
    let mut game = Game::new();
    game.take.engine.change_bus("world", BusChange::PlayerVolume(Gain(0.5))).unwrap();
    game.save("foley.json", settings(json!({ "name": "world", "volume": 0.5 })));
    game.assert_plays(200.0, 0.25);
    game.save(
        "foley.json",
        settings(
            json!({ "name": "world", "effects": [{ "type": "highPass", "frequency": 2000 }] }),
        ),
    );
    assert!(game.level(200.0) < 0.002 && game.level(500.0) > 0.249);
    let told = game.save("foley.json", json!({ "maxVoices": 9, "queue": { "spamMaxPerTick": 7 }, "parameters": [{ "name": "new" }] }).to_string());
    assert!(told.contains("maxVoices: this takes hold at the next start"), "{told}");
    game.assert_plays(200.0, 0.5);
    assert_eq!(game.take.engine.thresholds().spam_max_per_tick, 7);
    assert!(game.take.engine.set_parameter("new", 1.0).is_ok());
}

#[test]
fn a_tail_rings_on_through_an_edit_to_the_mixer() {
    let mut game = Game::new();
    let echo = |wet| {
        settings(
            json!({ "name": "world", "effects": [{ "type": "delay", "time": 0.1, "feedback": 0.98, "wet": wet }] }),
        )
    };
    game.save("foley.json", echo(0.1));
    game.take.engine.stop(game.hum);
    game.play(6);
    game.take.notices.clear();
    let before = game.level(200.0);
    game.save("foley.json", echo(0.2));
    assert!(before > 0.02 && game.level(200.0) > before / 2.0);
}

#[test]
fn a_scheduled_snapshot_is_still_itself_after_a_reload_that_reorders_them() {
    let snapshot =
        |name, volume| json!({ "name": name, "buses": { "master": { "volume": volume } } });
    let [half, off] = [snapshot("half", 0.5), snapshot("off", 0.0)];
    let mut take = Take::new(
        Studio::new(json!({ "snapshots": [half, off] })).builder().reloadable().offline().unwrap(),
    );
    take.engine.play("dc").unwrap();
    take.engine.at(foley::Frame(24_000), |engine| engine.set_snapshot("half", 1.0, None)).unwrap();
    take.engine.reload(Studio::new(json!({ "snapshots": [off, half] })).0);
    assert_eq!(take.frames(50, |_, _| {})[frame(0.7)], 0.25);
}

#[test]
fn edited_occlusion_settings_reach_a_steady_loop() {
    let studio = |decibels: i32| Studio::new(json!({ "space": { "occludedDb": decibels } }));
    let mut take = Take::new(studio(-20).builder().reloadable().offline().unwrap());
    let it = take.engine.play(Play::new("dc").looping(true).position([-1, 0, 0])).unwrap();
    take.engine.set_occlusion(it, 1.0, Seconds(0.0)).unwrap();
    assert_near(take.left(0.3)[frame(0.2)], 0.05, 1e-4);
    take.engine.reload(studio(-40).0);
    assert_near(take.frames(20, |_, _| {})[frame(0.3)], 0.005, 1e-4);
}

#[test]
fn a_rename_that_changes_only_letter_case_leaves_nothing_of_the_old_name() {
    let folder = folder_of([("foley.json", b"{}".to_vec()), ("sounds/door.wav", tone(200.0))]);
    let builder = Engine::builder(Project::open(folder.path()).unwrap());
    let mut take = Take::new(builder.watch().offline().unwrap());
    let sounds = folder.path().join("sounds");
    // Wine ignores such a rename if it is made in one step.
    std::fs::rename(sounds.join("door.wav"), sounds.join("between")).unwrap();
    std::fs::rename(sounds.join("between"), sounds.join("Door.wav")).unwrap();
    let mut told = std::collections::BTreeSet::new();
    foley_tests::pulse::wait_until("both names are told of", || {
        for notice in take.engine.update() {
            if let Notice::Reloaded { files, .. } = notice {
                told.extend(files.clone());
            }
        }
        told.len() == 2
    });
    // With a ghost beside it, this spelling would fit two sounds.
    take.engine.play("DOOR").unwrap();
    assert_near(amplitude(&take.left(0.1), 200.0), 0.25, 0.01);
}
