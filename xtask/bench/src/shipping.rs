//! A shipped game's memory: its dialogue under a budget, compressed voices, a large bank, and the tools.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use foley::{Bank, Engine, Notice, Play, Project, plan_banks};
use foley_tests::{
    allocator::{held_bytes, peak_bytes_during},
    programs::{lacks, output},
    signal::noise,
    studio::folder_of,
};

use crate::{Targets, loading::write_wav, timing::nanoseconds};

const MIB: f64 = (1 << 20) as f64;

/// A project with these settings, whose file `source.ogg` or `source.wav` has so many seconds of noise.
fn project(settings: &str, seconds: usize, effects: &[&str]) -> tempfile::TempDir {
    let folder = folder_of([("foley.json", settings), ("sounds/.keep", ""), ("events/.keep", "")]);
    let [wav, ogg] =
        ["source.wav", "source.ogg"].map(|name| folder.path().join(name).display().to_string());
    write_wav(wav.as_ref(), noise(1, 2 * 44_100 * seconds).into_iter());
    output("sox", [&*wav, &ogg].iter().chain(effects));
    folder
}

/// Gives it `count` sounds that are all the file `source`, and an event for each if asked.
fn fill(folder: &Path, source: &str, prefix: &str, count: usize, has_events: bool) {
    for number in 0..count {
        let extension = &source[source.len() - 3..];
        std::fs::hard_link(
            folder.join(source),
            folder.join(format!("sounds/{prefix}{number}.{extension}")),
        )
        .unwrap();
        if has_events {
            let event = format!(r#"{{ "clip": {{ "sound": "{prefix}{number}", "gain": 0.1 }} }}"#);
            std::fs::write(folder.join(format!("events/e{prefix}{number}.json")), event).unwrap();
        }
    }
}

pub fn dialogue(targets: &mut Targets) {
    if lacks(&["sox"]) {
        return;
    }
    let short = project(r#"{ "format": 2 }"#, 1, &["trim", "0", "0.1"]);
    let held = |count| {
        // This frees the codebooks that earlier parts have left.
        Project::default().preload();
        let before = held_bytes();
        let mut project = Project::open(short.path()).unwrap();
        (0..count).for_each(|number| _ = project.sounds.sound(&format!("s{number}")).unwrap());
        project.preload();
        held_bytes() - before
    };
    fill(short.path(), "source.ogg", "s", 900, false);
    let extra = held(900) / 900 - 4410 * 2 * 4;
    targets.judge(
        extra < 2048,
        format!(
            "each of 900 decoded Ogg files takes {extra} bytes more than its samples, under 2,048"
        ),
    );

    let settings = r#"{ "format": 2, "import": [{ "match": "vo", "keep": "compressed" }], "memory": { "budgetMiB": 64 } }"#;
    let (folder, music) = (project(settings, 4, &["channels", "1"]), project("{}", 180, &[]));
    std::fs::copy(music.path().join("source.ogg"), folder.path().join("music.ogg")).unwrap();
    fill(folder.path(), "source.ogg", "vo", 20_000, false);
    fill(folder.path(), "music.ogg", "music", 20, true);
    let (mut engine, mut renderer) =
        Engine::builder(Project::open(folder.path()).unwrap()).offline().unwrap();
    let (before, mut block, mut most) = (held_bytes(), [0.0; 2 * 800], 0);
    for number in 0..20_000 {
        if number % 1000 == 0 {
            engine.play(&*format!("emusic{}", number / 1000)).unwrap();
        }
        let line = engine.play(&*format!("vo{number}")).unwrap();
        renderer.render(&mut block);
        engine.stop(line);
        engine.update();
        most = most.max(engine.stats().sound_bytes.total());
    }
    let (most, grown) = (most as f64 / MIB, (held_bytes() - before) as f64 / MIB);
    targets.judge(
        most <= 64.0,
        format!("20,000 lines and an hour of music: {most:.1} MiB of sounds at most, within 64; the heap grows by {grown:.1} MiB in all"),
    );
}

/// The seconds of processor time that all threads have had.
fn processor_time() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap_or_default();
    let ticks = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2);
    ticks.map(|it| it.parse::<f64>().unwrap()).sum::<f64>() / 100.0
}

pub fn compressed(_: &mut Targets) {
    if lacks(&["sox"]) {
        return;
    }
    for (keep, format, voices) in [
        ("decoded", 2, 64),
        ("compressed", 2, 64),
        ("compressed", 1, 64),
        ("streamed", 2, 128),
        ("streamed", 2, 256),
    ] {
        let settings =
            format!(r#"{{ "format": {format}, "import": [{{ "match": "", "keep": "{keep}" }}] }}"#);
        let folder = project(&settings, 6, &["channels", "1"]);
        fill(folder.path(), "source.ogg", "s", voices, true);
        let (mut engine, mut renderer) =
            Engine::builder(Project::open(folder.path()).unwrap()).manual().unwrap();
        (0..voices).for_each(|number| _ = engine.play(Play::new(&*format!("es{number}"))).unwrap());
        let (started, before, mut block) = (Instant::now(), processor_time(), [0.0; 2 * 480]);
        for count in 1..=500 {
            renderer.render(&mut block);
            engine.update();
            std::thread::sleep(Duration::from_millis(10 * count).saturating_sub(started.elapsed()));
        }
        let (share, dropouts) = (20.0 * (processor_time() - before), engine.stats().dropouts);
        println!(
            "{voices} {keep} mono Vorbis voices in format {format}, started at once: {share:.1}% of a core, {dropouts} dropouts"
        );
    }
}

pub fn bank(targets: &mut Targets) {
    if lacks(&["sox"]) {
        return;
    }
    for settings in ["{}", r#"{ "memory": { "budgetMiB": 64 } }"#] {
        let folder = project(settings, 1, &[]);
        fill(folder.path(), "source.wav", "s", 1140, true);
        let paths = plan_banks(&Project::open(folder.path()).unwrap())
            .into_result()
            .unwrap()
            .into_iter()
            .map(|plan| {
                let path = folder.path().join(plan.name());
                let mut file = std::fs::File::create(&path).unwrap();
                plan.write(&mut file).unwrap();
                file.sync_all().unwrap();
                path
            });
        let [init, main] = &Vec::from_iter(paths)[..] else { unreachable!() };
        let slowest_update = |_| {
            let project = Project::from_init_bank(Bank::open(init).unwrap()).unwrap();
            let (mut engine, _renderer) = Engine::builder(project).manual().unwrap();
            let (mut slowest, mut is_loaded) =
                (nanoseconds(|| _ = engine.start_loading_bank(main)), false);
            while !is_loaded {
                std::thread::sleep(Duration::from_millis(2));
                let update = || {
                    is_loaded = engine.update().iter().any(|it| matches!(it, Notice::Loaded { .. }))
                };
                slowest = slowest.max(nanoseconds(update));
            }
            engine.play("es1139").unwrap();
            slowest / 1e6
        };
        let mut slowest = [0; 7].map(slowest_update);
        slowest.sort_by(f64::total_cmp);
        let (size, [.., usual, _, _, worst]) =
            (main.metadata().unwrap().len() / 1_000_000, slowest);
        targets.judge(
            usual < 1.0,
            format!("loading a bank of {size} MB with {settings}: its slowest update takes {usual:.2} ms, under 1; {worst:.2} in the worst of 7 loads"),
        );
    }
}

pub fn tools(targets: &mut Targets) {
    if lacks(&["sox"]) {
        return;
    }
    for count in [500, 5000] {
        let folder = project("{}", 10, &["channels", "1", "rate", "22050"]);
        fill(folder.path(), "source.ogg", "s", count, true);
        let open = || Project::open(folder.path()).unwrap();
        let check = peak_bytes_during(|| assert!(foley::check(open(), &[]).is_empty()));
        let bank = peak_bytes_during(|| {
            for plan in plan_banks(&open()).into_result().unwrap() {
                plan.write(&mut std::fs::File::create(folder.path().join(plan.name())).unwrap())
                    .unwrap();
            }
        });
        let [check, bank] = [check, bank].map(|bytes| bytes as f64 / MIB);
        targets.judge(
            check + bank < 150.0,
            format!("{count} ten-second files: checking takes {check:.1} MiB of heap and packing {bank:.1}, under 150 together"),
        );
    }
}
