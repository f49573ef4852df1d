//! `foley init` and `foley scan`.

use foley::{Engine, Project, Request, Verdict, ai, footsteps, player, ui};
use foley_tests::{
    measure::amplitude,
    signal::{RATE, sine, wav},
    studio::Take,
};
use serde_json::{Value, json};

use crate::Game;

impl Game {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Each sound is a tone of its own.
    pub fn tone(&self, file: &str, hertz: f64) {
        self.write(file, wav(RATE, 1, &sine(RATE, hertz, 0.1)));
    }

    pub fn text(&self, file: &str) -> String {
        std::fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    pub fn succeed(&self, words: &str) -> String {
        let outcome = self.run(words);
        assert_eq!(outcome.status, 0, "{words}: {}", outcome.stderr);
        outcome.stderr
    }

    /// The sounds of the entry that wins.
    pub fn sounds(&self, profile: &str, id: &str, surface: Option<&str>) -> Vec<String> {
        let project = Project::open(self.0.path()).unwrap();
        let mut request = Request::new(id);
        request.surface = surface.map(Into::into);
        let judged = foley::explain(&project, profile, &request).unwrap().into_iter();
        let variants = judged.filter(|it| it.verdict == Verdict::Won).flat_map(|it| it.variants);
        variants.map(|(source, _)| source.name().rsplit('/').next().unwrap().to_owned()).collect()
    }
}

const CANONICAL: [(&str, &[foley::Name<'static>]); 4] = [
    ("player", player::ids::ALL),
    ("player", footsteps::ids::ALL),
    ("ai", ai::ids::ALL),
    ("ui", ui::ids::ALL),
];

#[test]
fn an_empty_folder_becomes_a_clean_project_with_an_entry_for_every_id() {
    let game = Game::empty();
    game.succeed("init new/game");
    assert_eq!(game.succeed("check new/game --strict"), "no problems\n");
    let project = Project::open(game.0.path().join("new/game")).unwrap();
    for (profile, ids) in CANONICAL {
        let entries = &project.profiles.get(profile).unwrap().entries;
        ids.iter()
            .for_each(|id| assert!(entries.iter().any(|entry| entry.event == id.text()), "{id:?}"));
    }
}

#[test]
fn every_id_plays_the_file_that_is_named_after_it() {
    let game = Game::empty();
    CANONICAL
        .iter()
        .flat_map(|(_, ids)| *ids)
        .for_each(|id| game.tone(&format!("sounds/{}_01.wav", id.text().replace('.', "_")), 400.0));
    assert_eq!(game.json("init --json")["unbound"], json!([]));
    game.succeed("check . --strict");
    let mut take =
        Take::new(Engine::builder(Project::open(game.0.path()).unwrap()).offline().unwrap());
    for (profile, ids) in CANONICAL {
        let rig = take.engine.rig(profile).unwrap();
        for id in ids {
            assert!(
                game.sounds(profile, id.text(), None)
                    .contains(&format!("{}_01", id.text().replace('.', "_"))),
                "{id:?}"
            );
            take.engine.post(rig, Request::new(*id)).unwrap();
            take.left(0.1);
        }
    }
}

fn library() -> Game {
    let game = Game::empty();
    for (file, hertz) in [
        ("Footsteps_Rock/Footsteps_Rock_Walk/Footsteps_Rock_Walk_01.wav", 300.0),
        ("Footsteps_Rock/Footsteps_Rock_Run/Footsteps_Rock_Run_01.wav", 600.0),
        ("Footsteps_Rock/Footsteps_Rock_Jump/Footsteps_Rock_Jump_Land_01.wav", 900.0),
        ("footsteps-snow-walk-1.WAV", 1200.0),
        ("Guns/SFX_Pistol_Shot_02.wav", 1500.0),
        ("Guns/Pistol DryFire.wav", 100.0),
        ("Menu/ButtonClick3.wav", 1800.0),
        ("Enemies/hurt_1.wav", 100.0),
        ("Ambience/fire.wav", 100.0),
        ("mystery.wav", 100.0),
    ] {
        game.tone(file, hertz);
    }
    game.write("Guns/reload.wav", "version https://git-lfs.github.com/spec/v1");
    game.write("Guns/._SFX_Pistol_Shot_02.wav", "\0\x05\x16\x07");
    game.write("footsteps-snow-walk-1.WAV.meta", "guid: 1");
    game
}

#[test]
fn a_bought_library_is_heard_with_no_json_written_and_what_is_left_is_listed() {
    let game = library();
    let unbound = game.json("init --json")["unbound"].clone();
    let paths: Vec<_> =
        unbound.as_array().unwrap().iter().map(|row| row["path"].as_str().unwrap()).collect();
    assert_eq!(paths, ["sounds/Ambience/fire.wav", "sounds/Guns/reload.wav", "sounds/mystery.wav"]);
    assert!(
        unbound[1]["reason"].as_str().unwrap().contains("Git LFS")
            && game.0.path().join("mystery.wav").exists()
    );
    assert_eq!(game.sounds("ai", "ai.hurt", None), ["hurt_1"]);
    assert_eq!(game.sounds("player", "player.hurt", None), [""; 0]);

    let mut take =
        Take::new(Engine::builder(Project::open(game.0.path()).unwrap()).offline().unwrap());
    assert!(
        take.engine.problems().is_empty()
            && take.engine.surfaces().map(|it| it.0).eq(["rock", "snow"])
    );
    let [hero, menu] = ["player", "ui"].map(|profile| take.engine.rig(profile).unwrap());
    for (rig, id, surface, hertz) in [
        (hero, "player.footstep.walk.rock", "rock", 300.0),
        (hero, "player.footstep.run.rock", "rock", 600.0),
        (hero, "player.land", "rock", 900.0),
        (hero, "player.footstep.run.snow", "snow", 1200.0),
        (hero, "player.land", "snow", 1200.0),
        (hero, "player.footstep.walk.lava", "lava", 300.0),
        (hero, "weapon.fire", "rock", 1500.0),
        (menu, "ui.button.click", "", 1800.0),
    ] {
        take.engine.post(rig, Request::new(id).surface(surface)).unwrap();
        let heard = take.left(0.2);
        assert!(
            (-12..=12)
                .any(|step| amplitude(&heard[500..4000], hertz * (1.0 + f64::from(step) / 200.0))
                    > 0.3),
            "{id} on {surface}"
        );
    }
}

#[test]
fn running_again_picks_up_new_files_and_loses_no_edit() {
    let game = library();
    game.succeed("init");
    let everything = || {
        [
            "foley.json",
            "generated.json",
            "profiles/player.json",
            "profiles/ai.json",
            "profiles/ui.json",
        ]
        .map(|file| game.text(file))
    };
    let first = everything();
    assert!(!game.succeed("init").contains("wrote") && everything() == first);

    let mut ui: Value = serde_json::from_str(&game.text("profiles/ui.json")).unwrap();
    let entries = ui["entries"].as_array_mut().unwrap();
    entries[0]["variants"] = json!([{ "sound": "mystery" }]);
    entries.retain(|entry| entry["event"] != "ui.back");
    game.write(
        "profiles/ui.json",
        format!("\u{feff}// mine\r\n{}", format!("{ui:#}").replace('\n', "\r\n")),
    );
    let edited = game
        .text("profiles/player.json")
        .replace(r#"Shot_02" }"#, r#"Shot_02", "volume": 0.50 } /* softer */"#);
    game.write("profiles/player.json", &edited);
    game.write("surfaces/rock.json", "{ \"pitch\": 2 }");
    std::fs::remove_file(game.0.path().join("surfaces/snow.json")).unwrap();
    let before = everything();
    game.succeed("init");
    game.succeed("scan sounds --write");
    assert!(
        everything() == before
            && game.text("surfaces/rock.json") == "{ \"pitch\": 2 }"
            && !game.0.path().join("surfaces/snow.json").exists()
    );

    [
        "sounds/ui_click_9.wav",
        "sounds/ui_back.wav",
        "Guns/rifle_shot.wav",
        "sounds/Footsteps_Snow_Land_1.wav",
    ]
    .into_iter()
    .for_each(|file| game.tone(file, 100.0));
    game.succeed("init");
    assert_eq!(game.sounds("ui", "ui.button.click", None), ["mystery", "ui_click_9"]);
    assert_eq!(game.sounds("ui", "ui.back", None), [""; 0]);
    assert_eq!(game.sounds("player", "weapon.fire", None), ["SFX_Pistol_Shot_02", "rifle_shot"]);
    assert_eq!(game.sounds("player", "player.land", Some("snow")), ["Footsteps_Snow_Land_1"]);
    assert!(
        game.text("profiles/player.json").contains(r#""volume": 0.50 }"#)
            && game.text("profiles/player.json").contains("/* softer */")
    );
    assert!(
        game.text("profiles/ui.json").starts_with("\u{feff}// mine\r\n")
            && !game.text("profiles/ui.json").replace("\r\n", "").contains('\n')
    );

    std::fs::remove_file(game.0.path().join("sounds/Guns/rifle_shot.wav")).unwrap();
    game.succeed("init");
    assert_eq!(game.sounds("player", "weapon.fire", None), ["SFX_Pistol_Shot_02"]);
}

#[test]
fn a_broken_or_hand_written_profile_is_left_as_it_is() {
    let game = Game::new();
    game.tone("sounds/jump_1.wav", 100.0);
    game.tone("sounds/vault_1.wav", 100.0);
    game.write("profiles/ui.json", "{ \"entries\": [ oops");
    let outcome = game.run("init");
    assert!(
        outcome.status == 1
            && outcome.stderr.contains("profiles/ui.json: line 1")
            && !game.0.path().join("profiles/player.json").exists()
    );

    game.write(
        "profiles/ui.json",
        r#"{ "entries": [{ "event": "player.vault", "variants": [{ "pack": "hit" }] }] }"#,
    );
    game.write("profiles/player.json", r#"{ "parent": "ui", "entries": [{ "event": "player.jump", "variants": [{ "sound": "tone" }] }] }"#);
    game.succeed("init");
    assert_eq!(
        ["player.jump", "player.vault"].map(|id| game.sounds("player", id, None)),
        [["tone"], ["hit"]]
    );
}

#[test]
fn scan_prints_a_row_for_each_clip_and_lists_what_it_cannot_read() {
    let game = library();
    let outcome = game.run("scan . --json");
    let rows: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let path = "Footsteps_Rock/Footsteps_Rock_Jump/Footsteps_Rock_Jump_Land_01.wav";
    assert_eq!(
        rows[0],
        json!({ "path": path, "surface": "rock", "activity": "jump", "modifier": "land", "variant": 1 })
    );
    assert_eq!(
        (outcome.status, rows.as_array().unwrap().len(), &rows[3]["modifier"]),
        (0, 4, &Value::Null)
    );
    assert!(
        outcome.stderr.contains("mystery.wav: not read")
            && !outcome.stderr.contains("meta")
            && !outcome.stderr.contains("._")
    );

    game.write("Footsteps_Ice/Run/07.ogg", "");
    assert_eq!(
        game.json("scan Footsteps_Ice/Run --json"),
        json!([{ "path": "07.ogg", "surface": "ice", "activity": "run", "modifier": null, "variant": 7 }])
    );
    assert_eq!(
        ["scan nowhere", "scan . --write", "scan . --write --profile ../x"]
            .map(|words| game.run(words).status),
        [1, 1, 2]
    );
}

#[test]
fn each_family_of_takes_that_no_profile_wants_becomes_an_event_with_variation() {
    let game = Game::empty();
    for (file, hertz) in [
        ("crash.1", 300.0),
        ("crash_02", 600.0),
        ("mod/sounds/mod_dig_stone.1", 100.0),
        ("music/level_1", 100.0),
    ] {
        game.tone(&format!("sounds/{file}.wav"), hertz);
    }
    assert_eq!(game.json("init --json")["events"], json!(["crash"]));
    assert_eq!(game.sounds("player", "player.dig", None), ["mod_dig_stone.1"]);
    game.tone("sounds/Crash (3).wav", 900.0);
    game.succeed("init");

    let mut take =
        Take::new(Engine::builder(Project::open(game.0.path()).unwrap()).offline().unwrap());
    let mut play = |_| {
        take.engine.play("crash").unwrap();
        let heard = take.left(0.2);
        [300.0, 600.0, 900.0]
            .iter()
            .position(|hertz| amplitude(&heard[..4800], *hertz) > 0.4)
            .unwrap()
    };
    let picks = Vec::from_iter((0..20).map(&mut play));
    assert!(
        picks.windows(2).all(|pair| pair[0] != pair[1]) && (0..3).all(|it| picks.contains(&it))
    );

    std::fs::remove_file(game.0.path().join("events/crash.json")).unwrap();
    game.succeed("init");
    assert!(!game.0.path().join("events/crash.json").exists());
}
