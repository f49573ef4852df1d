//! The formats of `foley.json`, and `foley upgrade`.

use crate::Game;

#[test]
fn init_writes_the_latest_format_and_leaves_an_older_project_as_it_is() {
    let (new, old) = (Game::empty(), Game::new());
    for game in [&new, &old] {
        game.succeed("init");
    }
    assert!(
        new.text("foley.json").contains("\"format\": 2")
            && old.text("foley.json").contains("\"format\": 1")
    );
    assert!(new.succeed("upgrade").contains("has the latest format"));
}

#[test]
fn upgrade_changes_only_the_number_and_says_what_will_sound_different() {
    let game = Game::new();
    let old = "// ours\r\n{ \"format\": 1, /* few */ \"maxVoices\": 32, }\r\n";
    game.write("foley.json", old);
    assert!(
        game.run("upgrade --dry-run").stdout.contains("would move")
            && game.text("foley.json") == old
    );
    assert!(game.run("upgrade").stdout.contains("other random picks"));
    assert_eq!(game.text("foley.json"), old.replace(": 1,", ": 2,"));

    game.write("foley.json", "{}");
    game.succeed("upgrade");
    assert_eq!(foley::Project::open(game.0.path()).unwrap().settings.format, 2);
    game.write("foley.json", "{ \"format\": 3 }");
    assert!(game.run("upgrade").stderr.contains("reads format 1 to 2, but found"));
}
