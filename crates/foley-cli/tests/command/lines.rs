//! `foley lines`, and languages in the other commands.

use super::*;

fn game() -> Game {
    let game = Game::new();
    let table = "id,speaker,en,de,pt,Direction\nvo/hi,Guard,\"Halt, you\",Tür zu,Alto,loud\nvo/sum,@Ann,=1+1,-2;=3,,+quiet\nvo/new,Ann,New,,,\n";
    game.write("lines/main.csv", table);
    let tone = |hertz, seconds| wav(48_000, 1, &sine(48_000, hertz, seconds));
    for (file, hertz, seconds) in [
        ("sounds/vo/hi.wav", 200.0, 1.0),
        ("sounds/vo/sum.wav", 200.0, 1.0),
        ("sounds/vo/typo.wav", 200.0, 1.0),
        ("languages/de/vo/hi.wav", 500.0, 2.0),
        ("languages/de/vo/old.wav", 500.0, 1.0),
        ("languages/pt/vo/hi.wav", 700.0, 1.2),
    ] {
        game.write(file, tone(hertz, seconds));
    }
    game
}

#[test]
fn lines_shows_what_each_language_lacks() {
    let game = game();
    let report = game.json("lines --json");
    let own = json!({ "language": "en", "missingText": [], "missingSounds": ["sounds/vo/new"], "stray": ["sounds/vo/typo.wav"], "lengths": [] });
    let german = json!({
        "language": "de", "missingText": ["vo/new"], "missingSounds": ["languages/de/vo/new", "languages/de/vo/sum.wav"],
        "stray": ["languages/de/vo/old.wav"], "lengths": [{ "file": "languages/de/vo/hi.wav", "seconds": 2.0, "baseSeconds": 1.0 }],
    });
    assert_eq!(
        (&report["lines"], &report["languages"][0], &report["languages"][1]),
        (&json!(3), &own, &german)
    );
    let regional = &game.json("lines --json --language pt-BR")["languages"][0];
    assert_eq!(
        (&regional["missingText"], &regional["lengths"]),
        (&json!(["vo/sum", "vo/new"]), &json!([]))
    );

    let plain = game.run("lines");
    assert!(
        plain.status == 0
            && plain.stdout.contains("de: text for 2 of 3 lines; files: 2 missing, 1 stray"),
        "{}",
        plain.stdout
    );
    assert_eq!([game.run("lines --strict").status, game.run("lines DEMO --strict").status], [1, 0]);
}

#[test]
fn a_recording_script_stays_text_in_a_spreadsheet_and_replaces_no_table() {
    let game = game();
    let export = |flags: &str| {
        assert_eq!(game.run(&format!("lines --language de --export script.csv{flags}")).status, 0);
        std::fs::read_to_string(game.0.path().join("script.csv")).unwrap()
    };
    let rows = [
        "\u{feff}\"id\",\"speaker\",\"de\",\"en\",\"file\",\"recorded\",\"seconds\",\"Direction\"",
        r#""vo/hi","Guard","Tür zu","Halt, you","languages/de/vo/hi.wav","yes","1.00","loud""#,
        r#""vo/sum","'@Ann","'-2;=3","'=1+1","languages/de/vo/sum.wav","no","1.00","'+quiet""#,
        r#""vo/new","Ann","","New","languages/de/vo/new","no","","""#,
    ];
    assert_eq!(Vec::from_iter(export("").lines()), rows);
    let missing = export(" --missing");
    assert_eq!(Vec::from_iter(missing.lines()), [rows[0], rows[2], rows[3]]);

    let mut project = foley::Project::default();
    assert!(project.add_lines("back", missing.as_bytes()).is_empty());
    assert_eq!(&*project.lines().get("vo/sum").unwrap().text, "=1+1");
    assert_eq!(game.run("lines --export lines/main.csv").status, 1);
}

#[test]
fn a_bad_table_is_named_by_lines_check_and_bank() {
    let game = game();
    game.write("lines/more.csv", b"id,en\nx,T\xfcr\n");
    for words in ["lines", "check .", "check lines/more.csv", "bank"] {
        let outcome = game.run(words);
        assert!(
            outcome.status == 1
                && outcome.stderr.contains("lines/more.csv: row 2: this is not UTF-8"),
            "{words}: {}",
            outcome.stderr
        );
    }
    assert_eq!(game.run("check lines/main.csv --strict").status, 0);
}

#[test]
fn each_language_has_a_bank_whose_files_are_converted_and_a_missing_one_falls_back() {
    let game = game();
    game.write(
        "foley.json",
        r#"{ "format": 2, "import": [{ "match": "vo/", "encode": "flac", "loudness": -30 }] }"#,
    );
    game.write("take.json", r#"{ "timeline": [{ "say": "vo/hi" }] }"#);
    assert_eq!(game.run("bank").status, 0);
    let german = game.render("take.json --language de");
    assert!(
        german.len() == 2 * frame(2.0)
            && (0.01..0.05).contains(&amplitude(&side(&german, 0), 500.0))
    );
    assert!(difference(&game.render("take.json --language de --project banks"), &german) < 1e-4);
    std::fs::remove_file(game.0.path().join("banks/language-de.bank")).unwrap();
    assert!(
        game.render("take.json --language de --project banks")
            == game.render("take.json --project banks")
    );
}

#[test]
fn the_demos_scene_is_heard_and_captioned_in_both_languages() {
    let game = Game::new();
    let heard = side(&game.render("DEMO/dialogue.json --trace trace.jsonl"), 0);
    let trace = std::fs::read_to_string(game.0.path().join("trace.jsonl")).unwrap();
    let lines = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let captions = Vec::from_iter(lines.filter(|line| line["type"] == "caption"));
    for caption in &captions {
        let [start, end] = ["start", "end"].map(|key| caption[key].as_u64().unwrap() as usize);
        assert!(peak(&heard[start..end]) > 0.02, "{caption}");
    }
    let texts = [0, 1, 5, 7, 11].map(|index| captions[index]["text"].as_str().unwrap());
    assert_eq!(
        texts,
        [
            "Halt!",
            "Who goes there?",
            "[the gate grinds open]",
            "Wer ist da?",
            "[das Tor öffnet sich knirschend]"
        ]
    );
    assert!(peak(&heard[frame(20.1)..]) > 0.02);
}

#[test]
fn init_leaves_translations_and_the_sounds_of_lines_alone() {
    let game = game();
    game.write("lines/takes.csv", "id,en\nvo/talk_1,One\nvo/talk_2,Two\n");
    for take in 1..=2 {
        game.write(&format!("sounds/vo/talk_{take}.wav"), wav(48_000, 1, &noise(take, 1000)));
    }
    let outcome = game.run("init");
    assert!(outcome.status == 0 && !outcome.stderr.contains("languages"), "{}", outcome.stderr);
    assert!(
        !game.0.path().join("events/vo/talk.json").exists()
            && !game.0.path().join("sounds/languages").exists()
    );
}
