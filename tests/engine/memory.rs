//! Projects that have no folder.

use foley::{Engine, Error, Notice, Project};
use foley_tests::{
    measure::{amplitude, worst_click},
    signal::{RATE, sine, wav},
    studio::Take,
};

const HUM: &str = r#"{ "bus": "fx", "clip": { "sound": "tone", "loop": true } }"#;

fn files() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("foley.json", br#"{ "buses": [{ "name": "fx" }] }"#.to_vec()),
        ("events\\hum.json", HUM.into()),
        ("events/spare.json", HUM.into()),
        ("sounds/tone.wav", wav(RATE, 1, &sine(RATE, 440.0, 1.0))),
        ("events/.hum.json", b"junk".to_vec()),
        ("notes.txt", b"junk".to_vec()),
    ]
}

fn with(path: &'static str, bytes: impl Into<Vec<u8>>) -> Result<Project, foley::Problems> {
    Project::from_files(files().into_iter().filter(|it| it.0 != path).chain([(path, bytes.into())]))
}

#[test]
fn a_bad_file_is_named_and_only_the_settings_stop_a_project() {
    let problems = with("events/spare.json", r#"{ "clip": 1 }"#).unwrap().problems;
    assert!(problems.len() == 1 && problems.to_string().starts_with("events/spare.json: clip"));
    let refused = Error::from(with("foley.json", "{").err().unwrap());
    assert!(format!("{refused:?}").starts_with("foley.json: "), "{refused:?}");
    let missing = Project::from_files(files().into_iter().skip(1)).err().unwrap();
    assert_eq!(missing.to_string(), "not a project: it has no foley.json");
}

#[test]
fn a_reload_takes_in_what_differs_and_keeps_the_last_good_version_of_the_rest() {
    let builder = Engine::builder(Project::from_files(files()).unwrap()).reloadable();
    let mut take = Take::new(builder.offline().unwrap());
    take.engine.add_sound("made", foley_tests::signal::mono(RATE, vec![0.0]));
    take.engine.play("hum").unwrap();
    let mut heard = take.left(0.1);
    let mut reload = |project: Project| {
        take.notices.clear();
        take.engine.reload(project);
        heard.extend(take.frames(24, |_, _| {}));
        let told = take.notices.iter().filter_map(|notice| match notice {
            Notice::Reloaded { files, .. } => Some(files.join(" ")),
            Notice::Problem(problem) => Some(format!("bad {}", problem.file)),
            _ => None,
        });
        let level = |hertz| (100.0 * amplitude(&heard[heard.len() - 4800..], hertz)).round();
        (Vec::from_iter(told).join(", "), [level(440.0), level(200.0)])
    };
    let low = wav(RATE, 1, &sine(RATE, 200.0, 1.0));
    let quiet = r#"{ "buses": [{ "name": "fx", "volume": 0.5 }] }"#;
    let fewer = Project::from_files(files().into_iter().filter(|it| it.0 != "events/spare.json"));
    let steps = [
        (Project::from_files(files()), "", [50.0, 0.0]),
        (with("events\\hum.json", "{"), "bad events/hum.json", [50.0, 0.0]),
        (with("sounds/tone.wav", &low[..9000]), "bad sounds/tone.wav", [50.0, 0.0]),
        (with("foley.json", quiet), "foley.json", [25.0, 0.0]),
        (fewer, "events/spare.json foley.json", [50.0, 0.0]),
        (with("sounds/tone.wav", low), "sounds/tone.wav events/spare.json", [0.0, 50.0]),
    ];
    for (project, told, levels) in steps {
        assert_eq!(reload(project.unwrap()), (told.to_owned(), levels));
    }
    assert!(worst_click(&heard[100..]) < -50.0);
    take.engine.play("made").unwrap();
}

#[test]
fn a_rig_that_could_not_be_made_changes_no_later_rigs_choices() {
    let profile = r#"{ "entries": [{ "event": "a", "variants": [{ "sound": "tone", "pitch": [0.5, 2] }] }] }"#;
    let [first, second] = [0, 3].map(|failures| {
        let mut take =
            Take::new(Engine::builder(Project::from_files(files()).unwrap()).offline().unwrap());
        (0..failures).for_each(|_| assert!(take.engine.rig("hero").is_err()));
        take.engine.reload(with("profiles/hero.json", profile).unwrap());
        take.engine.update();
        let hero = take.engine.rig("hero").unwrap();
        take.engine.post(hero, "a").unwrap();
        take.left(0.1)
    });
    assert!(first == second && foley_tests::measure::peak(&first) > 0.4);
}
