//! The manual's references, held to the command; and its stored files.

use std::{collections::BTreeSet, fs::read_to_string};

use foley_tests::studio::demo_folder;

use crate::Game;

fn words(text: &str) -> BTreeSet<&str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '-').collect()
}

#[test]
fn the_reference_has_every_command_and_flag() {
    let (game, page) =
        (Game::new(), read_to_string(demo_folder().join("../../docs/command-line.md")).unwrap());
    let (help, shared) = (game.run("--help").stdout, page.split("## `render`").nth(1).unwrap());
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands = Vec::from_iter(listed.filter(|name| *name != "help"));
    assert!(commands.len() >= 14);
    for name in commands {
        let row = page.lines().find(|line| line.starts_with(&format!("| `{name} "))).expect(name);
        let told = format!(
            "{row} --help {}",
            if ["render", "play", "analyze"].contains(&name) { shared } else { "" }
        );
        let help = game.run(&format!("{name} -h")).stdout;
        let missing = Vec::from_iter(
            words(&help)
                .into_iter()
                .filter(|it| it.starts_with("--") && !words(&told).contains(it)),
        );
        assert_eq!(missing, [""; 0], "{name}");
    }
}

#[test]
fn the_first_releases_ledger_still_keeps_what_was_removed_out() {
    let (game, stored) = (Game::new(), demo_folder().join("../formats/0.1/project"));
    for file in ["generated.json", "sounds/ui_click.wav"] {
        game.write(file, std::fs::read(stored.join(file)).unwrap());
    }
    game.write("profiles/ui.json", r#"{ "entries": [] }"#);
    assert_eq!(game.run("init").status, 0);
    assert!(!read_to_string(game.0.path().join("profiles/ui.json")).unwrap().contains("ui_click"));
}
