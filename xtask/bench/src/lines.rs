//! What lines and languages cost a game that has yet to say any.

use std::{fmt::Write, time::Instant};

use foley::{Engine, Project};
use foley_tests::{allocator::held_bytes, signal::wav, studio::folder_of};

use crate::Targets;

const LANGUAGES: [&str; 5] = ["en", "de", "fr", "es", "pt-BR"];
const MIB: f64 = (1 << 20) as f64;

/// `count` lines in tables of a thousand, each with 60 letters of text and a file in every language.
fn project(count: usize) -> tempfile::TempDir {
    let folder = folder_of([("foley.json", r#"{ "format": 2 }"#), ("lines/.keep", "")]);
    for scene in 0..count / 1000 {
        // A file can have only so many links.
        let source = folder.path().join(format!("{scene}.wav"));
        std::fs::write(&source, wav(48_000, 1, &[0.5; 4800])).unwrap();
        let places = LANGUAGES.map(|tag| match tag {
            "en" => folder.path().join("sounds"),
            _ => folder.path().join("languages").join(tag),
        });
        places
            .iter()
            .for_each(|it| std::fs::create_dir_all(it.join(format!("vo/scene_{scene}"))).unwrap());
        let mut table = format!("id,speaker,{},conversation\n", LANGUAGES.join(","));
        for line in 0..1000 {
            let id = format!("vo/scene_{scene}/line_{line}");
            let texts = LANGUAGES
                .map(|tag| format!("\"{:.<60}\"", format!("Line {line} of {scene}, in {tag}")));
            writeln!(
                table,
                "{id},Speaker {},{},talk_{scene}_{}",
                line % 40,
                texts.join(","),
                line / 10
            )
            .unwrap();
            places
                .iter()
                .for_each(|it| std::fs::hard_link(&source, it.join(format!("{id}.wav"))).unwrap());
        }
        std::fs::write(folder.path().join(format!("lines/{scene}.csv")), table).unwrap();
    }
    folder
}

/// The seconds to open an engine in German, the bytes that it then holds, and the seconds to change to French.
fn open(folder: &tempfile::TempDir, count: usize) -> [f64; 3] {
    let (before, started) = (held_bytes(), Instant::now());
    let project = Project::open(folder.path()).unwrap();
    let (mut engine, mut renderer) = Engine::builder(project).language("de").offline().unwrap();
    let (seconds, bytes) = (started.elapsed().as_secs_f64(), held_bytes() - before);
    let started = Instant::now();
    engine.set_language("fr");
    let change = started.elapsed().as_secs_f64();
    assert!(engine.problems().is_empty() && engine.lines().iter().len() == count);
    if count > 0 {
        let mut heard = [0.0; 512];
        engine.say("vo/scene_1/line_7").unwrap();
        renderer.render(&mut heard);
        assert!(heard[511] > 0.3 && format!("{:?}", engine.update()).contains("in fr"));
    }
    [seconds, bytes as f64, change]
}

pub fn opening(targets: &mut Targets) {
    let projects = [0, 20_000, 200_000].map(|count| (project(count), count));
    let rounds = Vec::from_iter(
        (0..5).map(|_| projects.each_ref().map(|(folder, count)| open(folder, *count))),
    );
    let median = |of: &dyn Fn(&[[f64; 3]; 3]) -> f64| {
        let mut values = Vec::from_iter(rounds.iter().map(of));
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    let [seconds, bytes, change] =
        [0, 1, 2].map(|what| median(&|[none, some, _]| some[what] - none[what]));
    let [slower, larger] = [0, 1].map(|what| {
        median(&|[none, some, many]| (many[what] - none[what]) / (some[what] - none[what]))
    });
    targets.judge(
        seconds < 1.0,
        format!("20,000 lines in five languages open in {seconds:.2} s more than none, under 1"),
    );
    targets.judge(bytes < 10.0 * MIB, format!("they hold {:.1} MiB more, under 10", bytes / MIB));
    targets.judge(
        slower <= 12.0 && larger <= 12.0,
        format!("ten times as many take {slower:.1} times as long and {larger:.1} times the memory, at most 12"),
    );
    println!("        a change of language takes {change:.2} s with 20,000");
}
