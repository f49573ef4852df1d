//! Commands that write never harm what people made, even when they are interrupted or run at once.

use std::process::Stdio;

use foley_tests::pulse::{Running, wait_until};
use serde_json::json;

use crate::Game;

impl Game {
    fn spawn(&self, words: &str) -> Running {
        Running(self.command(words).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    fn has(&self, file: &str) -> bool {
        self.0.path().join(file).exists()
    }

    fn make_read_only(&self, file: &str) {
        let path = self.0.path().join(file);
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(path, permissions).unwrap();
    }
}

#[test]
fn an_init_that_is_killed_is_finished_by_the_next() {
    let [whole, cut] = [(); 2].map(|()| Game::empty());
    for game in [&whole, &cut] {
        (0..300).for_each(|number| game.tone(&format!("raw/crash_{number:03}.wav"), 400.0));
        game.tone("raw/ui_click.wav", 400.0);
    }
    whole.succeed("init");
    let running = cut.spawn("init");
    wait_until("it is copying", || cut.has("sounds/raw/crash_000.wav"));
    drop(running);
    cut.succeed("init");
    for file in ["generated.json", "profiles/ui.json", "events/raw/crash.json"] {
        assert_eq!(cut.text(file), whole.text(file), "{file}");
    }
    assert_eq!(cut.0.path().join("sounds/raw").read_dir().unwrap().count(), 301);
}

#[test]
fn an_original_that_was_edited_after_its_copy_is_named_and_not_called_needless() {
    let game = Game::empty();
    game.tone("a.wav", 400.0);
    assert!(game.succeed("init").contains("no longer needed"));
    game.tone("a.wav", 500.0);
    game.tone("b.wav", 400.0);
    let said = game.succeed("init");
    assert!(
        said.contains("a.wav: it differs from sounds/a.wav") && !said.contains("no longer needed"),
        "{said}"
    );
}

#[test]
fn init_keeps_a_schema_that_was_written_or_edited_by_hand() {
    let game = Game::empty();
    game.write("schemas/event.schema.json", "{ \"title\": \"mine\" }");
    assert!(game.succeed("init").contains("event.schema.json: left as it is"));
    let edited = game.text("schemas/pack.schema.json").replacen('{', "{ \"x\": 1,", 1);
    game.write("schemas/pack.schema.json", &edited);
    game.succeed("init");
    assert!(
        game.text("schemas/event.schema.json").contains("mine")
            && game.text("schemas/pack.schema.json") == edited
    );
}

#[test]
fn vs_code_applies_the_schemas_only_within_the_projects_folder() {
    let game = Game::empty();
    game.succeed("init audio");
    let settings: serde_json::Value =
        serde_json::from_str(&game.text("audio/.vscode/settings.json")).unwrap();
    let schemas = settings["json.schemas"].as_array().unwrap();
    assert!(
        schemas.len() > 5
            && schemas.iter().all(|it| it["fileMatch"][0].as_str().unwrap().starts_with("/audio/"))
    );
}

#[test]
fn scans_that_write_at_once_lose_no_entry() {
    let (game, surfaces) = (Game::empty(), ["grass", "metal", "snow", "wood", "sand", "gravel"]);
    game.succeed("init");
    surfaces
        .iter()
        .for_each(|it| game.tone(&format!("sounds/{it}/footstep_{it}_walk_01.wav"), 400.0));
    for mut scan in surfaces.map(|it| game.spawn(&format!("scan sounds/{it} --write"))) {
        assert!(scan.0.wait().unwrap().success());
    }
    for it in surfaces {
        assert_eq!(
            game.sounds("player", "player.footstep", Some(it)),
            [format!("footstep_{it}_walk_01")]
        );
    }
}

#[test]
fn a_read_only_file_is_refused_and_nothing_is_written() {
    let game = Game::new();
    game.succeed("init");
    game.write("out.wav", "old");
    game.tone("sounds/footstep_snow_walk_01.wav", 400.0);
    let files = ["profiles/player.json", "out.wav", "foley.json", "generated.json"];
    files[..3].iter().for_each(|file| game.make_read_only(file));
    let before = files.map(|file| game.text(file));
    for words in ["init", "scan sounds --write", "render packs/hit.json -o out.wav", "upgrade"] {
        let outcome = game.run(words);
        assert!(
            outcome.status == 1 && outcome.stderr.contains("it is read-only"),
            "{words}: {}",
            outcome.stderr
        );
    }
    assert_eq!(files.map(|file| game.text(file)), before);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;
    let game = Game::new();
    game.succeed("init");
    game.write("out.wav", "old");
    game.tone("sounds/ui_click.wav", 400.0);
    for (file, words) in
        [("profiles/ui.json", "init"), ("out.wav", "render packs/hit.json -o out.wav")]
    {
        let path = game.0.path().join(file);
        let before = std::fs::read(&path).unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o660)).unwrap();
        game.succeed(words);
        assert!(
            std::fs::read(&path).unwrap() != before
                && path.metadata().unwrap().permissions().mode() & 0o777 == 0o660
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_render_that_is_killed_leaves_no_draft() {
    let game = Game::new();
    let before = game.files();
    let running = game.spawn("render sounds/tone.wav --loop --seconds 9000 -o out.wav");
    let open = std::path::PathBuf::from(format!("/proc/{}/fd", running.0.id()));
    let is_draft =
        |file: std::fs::DirEntry| file.path().metadata().is_ok_and(|it| it.len() > 100_000);
    wait_until("it is writing", || open.read_dir().unwrap().flatten().any(is_draft));
    drop(running);
    assert_eq!(game.files(), before);
}

#[test]
fn a_bank_of_decomposed_file_names_finds_its_sounds() {
    let game = Game::empty();
    game.write("foley.json", "{}");
    game.tone("sounds/cafe\u{301}.wav", 400.0);
    game.write("events/entre\u{301}e.json", r#"{ "clip": { "sound": "café" } }"#);
    game.write(
        "take.json",
        json!({ "timeline": [{ "play": "entrée" }, { "play": "café" }] }).to_string(),
    );
    game.succeed("bank");
    let heard = game.render("take.json --project banks");
    assert!(foley_tests::measure::peak(&heard) > 0.9 && heard == game.render("take.json"));
}
