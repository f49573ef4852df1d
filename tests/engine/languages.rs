//! Sounds and captions in other languages.

use std::{fs::File, path::Path};

use foley::{Engine, Project, Script, plan_banks};
use foley_tests::{
    measure::peak,
    pulse::wait_until,
    signal::{RATE, frame, wav},
    studio::{Take, folder_of, traced},
};
use serde_json::json;

/// Half a second of a level that tells which file it is.
fn level(tenths: u8) -> Vec<u8> {
    wav(RATE, 2, &vec![f32::from(tenths) / 10.0; 2 * frame(0.5)])
}

fn files(settings: &str) -> Vec<(&'static str, Vec<u8>)> {
    let table =
        "id,en,de,pt,pt-BR\nvo/hi,Hello,Hallo,Olá,Oi\nvo/bye,Bye,,Adeus,\nvo/new,New,Neu,,\n";
    vec![
        ("foley.json", settings.into()),
        ("lines/main.csv", table.into()),
        ("events/sign.json", r#"{ "clip": { "sound": "vo/hi" } }"#.into()),
        ("sounds/vo/hi.wav", level(1)),
        ("sounds/vo/bye.wav", level(2)),
        ("languages/de/vo/HI.wave", level(3)),
        ("languages/de/vo/new.wav", level(7)),
        ("languages/pt/vo/hi.wav", level(4)),
        ("languages/pt/vo/bye.wav", level(5)),
        ("languages/pt_BR/vo/hi.wav", level(6)),
    ]
}

const PLAIN: &str = r#"{ "format": 2, "language": "en" }"#;
const BUDGET: &str = r#"{ "format": 2, "memory": { "budgetMiB": 8 } }"#;

fn start(project: Project) -> Take {
    let take = Take::new(Engine::builder(project).offline().unwrap());
    assert!(take.engine.problems().is_empty(), "{}", take.engine.problems());
    take
}

fn tenths(heard: &[f32]) -> u8 {
    (peak(heard) * 10.0).round() as u8
}

/// Which file a line plays, and its caption.
fn say(take: &mut Take, id: &str) -> (u8, String) {
    take.engine.say(id).unwrap();
    (tenths(&take.wait(70)), (*take.texts().last().unwrap()).to_owned())
}

fn packed(folder: &Path) -> tempfile::TempDir {
    let banks = tempfile::tempdir().unwrap();
    for plan in plan_banks(&Project::open(folder).unwrap()).into_result().unwrap() {
        plan.write(&mut File::create(banks.path().join(format!("{}.bank", plan.name()))).unwrap())
            .unwrap();
    }
    banks
}

#[test]
fn files_and_text_fall_back_alike_from_a_folder_from_bytes_and_from_banks() {
    for settings in [PLAIN, BUDGET] {
        let folder = folder_of(files(settings));
        let banks = packed(folder.path());
        for project in [
            Project::open(folder.path()),
            Project::from_files(files(settings)),
            Project::open(banks.path()),
        ] {
            let mut take = start(project.unwrap());
            assert_eq!(take.engine.languages(), ["en", "de", "pt", "pt_BR"]);
            let expected = [
                ("en", [(1, "Hello"), (2, "Bye"), (0, "New")]),
                ("de-AT", [(3, "Hallo"), (2, "Bye"), (7, "Neu")]),
                ("PT-br", [(6, "Oi"), (5, "Adeus"), (0, "New")]),
                ("pt", [(4, "Olá"), (5, "Adeus"), (0, "New")]),
                ("fr", [(1, "Hello"), (2, "Bye"), (0, "New")]),
                ("de", [(3, "Hallo"), (2, "Bye"), (7, "Neu")]),
            ];
            for (tag, lines) in expected {
                take.engine.set_language(tag);
                let said = ["vo/hi", "vo/bye", "vo/new"].map(|id| say(&mut take, id));
                assert_eq!(said, lines.map(|(file, text)| (file, text.to_owned())), "{tag}");
                take.engine.play("sign").unwrap();
                assert_eq!(tenths(&take.wait(40)), lines[0].0, "{tag}");
            }
            assert!(
                !take.notices.iter().any(|it| matches!(it, foley::Notice::Problem(_))),
                "{:?}",
                take.notices
            );
        }
    }
}

#[test]
fn a_line_under_way_finishes_and_one_that_waits_is_said_in_the_new_language() {
    let folder = folder_of(files(PLAIN));
    let banks = packed(folder.path());
    for place in [folder.path(), banks.path()] {
        let mut take = start(Project::open(place).unwrap());
        take.engine.set_language("de");
        take.engine.say("vo/new").unwrap();
        take.engine.say("vo/hi").unwrap();
        let heard = take.frames(60, |engine, number| {
            if number == 10 {
                engine.set_language("pt");
            }
        });
        assert!(
            heard[..frame(0.5)].iter().all(|it| *it == 0.7)
                && heard[frame(0.5)..].iter().all(|it| *it == 0.4)
        );
        assert_eq!(take.texts(), ["Neu", "Olá"]);
    }
}

#[test]
fn captions_can_be_in_another_language_than_voices() {
    let mut take = start(Project::from_files(files(PLAIN)).unwrap());
    take.engine.set_caption_language(Some("pt"));
    take.engine.set_language("de");
    assert_eq!(say(&mut take, "vo/hi"), (3, "Olá".to_owned()));
    take.engine.set_caption_language(None);
    assert_eq!(say(&mut take, "vo/hi"), (3, "Hallo".to_owned()));
}

#[test]
fn only_the_current_language_is_loaded() {
    let folder = folder_of(files(PLAIN));
    let banks = packed(folder.path());
    for place in [folder.path(), banks.path()] {
        let mut take = Take::new(
            Engine::builder(Project::open(place).unwrap()).language("de").offline().unwrap(),
        );
        let one_file = 8 * frame(0.5) as u64;
        for (tag, expected) in
            [("de", "language-de"), ("pt-BR", "language-pt language-pt_BR"), ("en", "")]
        {
            take.engine.set_language(tag);
            assert_eq!(take.engine.stats().sound_bytes.total(), one_file, "{tag}");
            let loaded =
                Vec::from_iter(take.engine.banks().filter(|name| name.starts_with("language")));
            assert_eq!(loaded.join(" "), if place == banks.path() { expected } else { "" });
        }
    }
}

#[test]
fn a_recording_replays_its_languages_and_its_captions() {
    let folder = folder_of(files(BUDGET));
    let path = folder.path().join("take.json");
    let builder = || Engine::builder(Project::open(folder.path()).unwrap());
    let mut take = Take::new(builder().language("de").record(&path).offline().unwrap());
    let heard = take.frames(130, |engine, number| match number {
        0 => ["vo/hi", "vo/bye", "vo/new"].into_iter().for_each(|id| _ = engine.say(id).unwrap()),
        15 => engine.set_language("pt"),
        _ => {}
    });
    take.engine.update();
    let texts = take.texts().join(" ");
    drop(take);
    let (replayed, trace) = traced(Script::open(&path).into_result().unwrap(), builder(), 300);
    assert!(replayed[..heard.len()] == heard && tenths(&heard) == 5);
    let captions = trace
        .iter()
        .filter(|line| line["type"] == "caption")
        .map(|line| line["text"].as_str().unwrap());
    assert_eq!([Vec::from_iter(captions).join(" "), texts], ["Hallo Adeus New"; 2]);
}

#[test]
fn a_script_changes_the_language() {
    let script = json!({ "timeline": [{ "language": "de" }, { "captionLanguage": "pt" }, { "say": "vo/hi" }] });
    let script = foley::Document::from_json(script.to_string().as_bytes()).into_result().unwrap();
    let (heard, trace) =
        traced(script, Engine::builder(Project::from_files(files(PLAIN)).unwrap()), 512);
    assert!(heard.len() == frame(0.5) && tenths(&heard) == 3);
    assert!(trace.iter().any(|line| line["type"] == "caption" && line["text"] == "Olá"));
}

#[test]
fn saved_tables_and_translations_are_taken_in_and_a_broken_table_keeps_its_last_lines() {
    let folder = folder_of(files(PLAIN));
    let builder = Engine::builder(Project::open(folder.path()).unwrap()).language("de").watch();
    let mut take = Take::new(builder.offline().unwrap());
    let save = |take: &mut Take, file: &str, bytes: Option<&[u8]>| {
        let path = folder.path().join(file);
        bytes
            .map_or_else(|| std::fs::remove_file(&path), |bytes| std::fs::write(&path, bytes))
            .unwrap();
        wait_until(file, || format!("{:?}", take.engine.update()).contains(file));
    };
    save(&mut take, "languages/de/vo/bye.wav", Some(&level(8)));
    save(&mut take, "lines/main.csv", Some("id,en,de\nvo/bye,Bye,Tschüs\n".as_bytes()));
    assert_eq!(say(&mut take, "vo/bye"), (8, "Tschüs".to_owned()));
    save(&mut take, "lines/main.csv", Some(b"id,en,de\nvo/bye,Bye, now,Ade\n"));
    save(&mut take, "languages/de/vo/bye.wav", None);
    assert_eq!(say(&mut take, "vo/bye"), (2, "Tschüs".to_owned()));
    save(&mut take, "lines/main.csv", None);
    assert_eq!(take.engine.say("vo/bye"), Err(foley::Refusal::UnknownName));
}

#[test]
fn a_newer_project_is_taken_in_without_losing_the_language() {
    let folder = folder_of(files(PLAIN));
    let mut take = start(Project::open(folder.path()).unwrap());
    take.engine.set_language("de");
    std::fs::write(folder.path().join("lines/main.csv"), "id,en,de\nvo/hi,Hi,Servus\n").unwrap();
    take.engine.reload(Project::open(folder.path()).unwrap());
    take.wait(1);
    assert_eq!(say(&mut take, "vo/hi"), (3, "Servus".to_owned()));
}

#[test]
fn check_tries_every_language_and_every_rule() {
    let checked = |files: &[(&str, Vec<u8>)]| {
        let folder = folder_of(files.to_vec());
        foley::check(Project::open(folder.path()).unwrap(), &[]).to_string()
    };
    let mut all = files(PLAIN);
    assert_eq!(checked(&all), "");
    all.extend([
        (
            "events/hum.json",
            r#"{ "clip": { "sound": "vo/bye", "loop": true, "loopStart": 0.3 } }"#.into(),
        ),
        ("languages/de/vo/bye.wav", wav(RATE, 1, &[0.0; 100])),
        ("languages/pt/vo/new.wav", b"not a sound".to_vec()),
        ("languages/pt/vo/old.wav", level(1)),
        ("languages/en/vo/hi.wav", level(1)),
        (
            "lines/more.csv",
            "id,en,conditions,group,gap\nhum,,helth < 1,,\nx,X,,vo/hi,1\ny,Y,,VO/hi.,\n".into(),
        ),
    ]);
    let found = checked(&all);
    for expected in [
        r#"lines/more.csv: row 2: no parameter "helth""#,
        r#"lines/more.csv: row 2: "hum" never ends"#,
        r#"lines/more.csv: row 3: the group "vo/hi" cannot be said"#,
        r#"lines/more.csv: row 4: the group "VO/hi." is not the same one as "vo/hi""#,
        "lines/more.csv: row 3: a gap does nothing",
        "languages/pt/vo/old.wav: it never plays",
        "languages/pt/vo/new.wav: ",
        "languages/en: these never play",
        r#"a loop of zero length in "vo/bye", which lasts 0.002 s (in the language "de")"#,
    ] {
        assert!(found.contains(expected), "{expected}\n{found}");
    }
}
