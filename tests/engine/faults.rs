//! Things that go wrong while playing. Each is told once, and the rest of the mix plays on.

use std::{ops::ControlFlow, time::Duration};

use foley::{Block, Effect, EffectKind, Engine, Fault, Gain, Notice, Play, Project, Seconds};
use foley_tests::{
    measure::{peak, worst_click},
    programs::{lacks, output},
    signal::{RATE, frame, noise, side, wav},
    soak::soak,
    studio::{Studio, Take, folder_of},
};
use serde_json::json;

pub fn faults(take: &Take) -> Vec<String> {
    let told = take.notices.iter().filter_map(|notice| match notice {
        Notice::Fault(fault) => Some(fault.to_string()),
        Notice::Problem(problem) => Some(problem.to_string()),
        _ => None,
    });
    told.collect()
}

fn with_a_bed(mut take: Take) -> Take {
    take.engine.play(Play::new("dc").looping(true)).unwrap();
    take
}

struct Broken(fn() -> f32);

impl Effect for Broken {
    fn process(&mut self, block: &mut Block, _: &[f32], _: Option<&Block>) {
        block.planes_mut()[1][77] = self.0();
    }

    fn reset(&mut self) {}
}

#[test]
fn an_effect_that_gives_nan_or_panics_is_bypassed_even_on_the_master() {
    let faulty: [fn() -> f32; 4] = [|| f32::NAN, || f32::NEG_INFINITY, || 1e20, || panic!("a bug")];
    for sample in faulty {
        let studio = Studio::new(
            json!({ "buses": [{ "name": "master", "effects": [{ "type": "mine" }] }] }),
        );
        let builder =
            studio.builder().effect(EffectKind::new("mine", [], move |_, _| Broken(sample)));
        let mut take = with_a_bed(Take::new(builder.offline().unwrap()));
        assert!(take.frames(200, |_, _| {}).iter().all(|sample| *sample == 0.5));
        assert!(
            matches!(&faults(&take)[..], [told] if told.contains(r#""mine" on the bus "master""#))
        );
    }
}

/// Passes its input on, and panics in the method with this name.
struct PanicsIn(&'static str);

impl Effect for PanicsIn {
    fn process(&mut self, _: &mut Block, _: &[f32], _: Option<&Block>) {}

    fn reset(&mut self) {
        assert_ne!(self.0, "reset");
    }

    fn longest_silence(&self, _: &[f32]) -> Seconds {
        assert_ne!(self.0, "longest_silence");
        Seconds(0.0)
    }

    fn latency_frames(&self) -> usize {
        assert_ne!(self.0, "latency_frames");
        0
    }
}

#[test]
fn a_panic_in_any_method_of_an_effect_is_contained_and_told_of() {
    for method in ["reset", "longest_silence", "latency_frames"] {
        let studio =
            Studio::new(json!({ "buses": [{ "name": "a", "effects": [{ "type": "mine" }] }] }));
        let builder =
            studio.builder().effect(EffectKind::new("mine", [], move |_, _| PanicsIn(method)));
        let mut take = Take::new(builder.offline().unwrap());
        let heard = take.frames(150, |engine, number| {
            if number % 120 == 0 {
                engine.play(Play::new("dc").bus("a")).unwrap();
            }
        });
        assert_eq!([heard[frame(0.5)], heard[frame(2.25)]], [0.5; 2]);
        assert!(
            matches!(&faults(&take)[..], [told] if told.contains(r#""mine" on the bus "a""#)),
            "{method}"
        );
    }
}

#[test]
fn effects_past_the_mixers_memory_limit_are_refused_before_any_is_made() {
    let bus = |number: u32| json!({ "name": number.to_string(), "effects": Vec::from_iter((0..16).map(|it| json!({ "type": "delay", "name": it.to_string() }))) });
    let studio = Studio::new(json!({ "buses": Vec::from_iter((0..255).map(bus)) }));
    let error = studio.builder().offline().err().unwrap().to_string();
    assert!(
        error.contains("buses[43].effects") && error.contains("past the limit of 1024 MiB"),
        "{error}"
    );
    assert!(foley::check(studio.0, &[]).has_errors());
}

#[test]
fn a_ring_that_stays_full_is_told_of_once() {
    let mut take = with_a_bed(Studio::new(json!({ "commandRing": 4 })).start());
    let muted = take.engine.play(Play::new("sine").looping(true).volume(Gain(0.0))).unwrap();
    let heard = take.frames(60, |engine, _| {
        (0..9).for_each(|_| engine.set_volume(muted, Gain(0.0), Seconds(0.0)).unwrap());
    });
    assert!(heard.iter().all(|sample| *sample == 0.5));
    assert_eq!(faults(&take), [Fault::CommandRingFull.to_string()]);
}

#[test]
fn a_minute_with_no_update_changes_no_sample() {
    let mut take = Studio::plain().start();
    take.engine.play(Play::new("noise").looping(true)).unwrap();
    assert!(take.left(60.0) == noise(0, RATE as usize).repeat(60));
    take.frames(10, |_, _| {});
    assert_eq!(faults(&take), ["update was not called for 60 s"]);
}

#[test]
fn an_engine_dropped_mid_sound_fades_out() {
    let mut take = Studio::plain().start();
    take.engine.play(Play::new("sine").looping(true)).unwrap();
    let mut heard = take.left(0.1003);
    let Take { engine, mut renderer, .. } = take;
    assert!(!renderer.is_orphaned());
    drop(engine);
    let mut rest = vec![f32::NAN; 2 * frame(0.1)];
    assert_eq!(foley_tests::allocator::calls_during(|| renderer.render(&mut rest)), 0);
    heard.extend(side(&rest, 0));
    assert!(renderer.is_orphaned() && peak(&heard[frame(0.14)..]) == 0.0);
    assert!(worst_click(&heard[frame(0.05)..]) < -50.0);
}

#[test]
fn a_stream_that_is_cut_or_deleted_while_it_plays_is_named_once() {
    if lacks(&["sox"]) {
        return;
    }
    let others = if cfg!(feature = "symphonia") { &["flac", "aiff"][..] } else { &[] };
    for (extension, is_deleted) in
        ["wav", "ogg"].iter().chain(others).flat_map(|it| [(it, false), (it, true)])
    {
        let folder = folder_of([("source", wav(RATE, 1, &noise(1, frame(8.0))))]);
        let path = folder.path().join(format!("theme.{extension}"));
        output("sox", [folder.path().join("source"), "-b16".into(), path.clone()]);
        let mut studio = Studio::plain().clip("it", json!({ "sound": "theme", "stream": true }));
        studio.0.sounds.add_folder(folder.path());
        let mut take = with_a_bed(studio.start());
        take.engine.play("it").unwrap();
        take.left(1.0);
        std::fs::File::options().write(true).open(&path).unwrap().set_len(20_000).unwrap();
        if is_deleted {
            std::fs::remove_file(&path).unwrap();
        }
        let heard = take.frames(450, |_, _| {});
        assert!(heard[frame(6.0)..].iter().all(|sample| *sample == 0.5), "{extension}");
        let told = faults(&take);
        assert!(
            matches!(&told[..], [told] if told.contains("theme.") && told.contains("cut short")),
            "{told:?}"
        );
        assert_eq!(take.engine.stats().instances, 1);
    }
}

#[test]
fn four_minutes_of_random_play_leak_nothing_and_keep_a_loop_on_its_frame() {
    assert!(soak(240, |_| {}).instances > 500);
}

#[test]
fn a_load_in_the_background_reports_progress_and_leaves_the_engine_nothing_to_decode() {
    let files = (0..40).flat_map(|number| {
        let event = json!({ "clip": { "sound": format!("s{number}") } }).to_string().into_bytes();
        [
            (format!("sounds/s{number}.wav"), wav(RATE, 1, &[0.25; 100])),
            (format!("events/e{number}.json"), event),
        ]
    });
    let folder = folder_of(files.chain([("foley.json".to_owned(), b"{}".to_vec())]));
    let mut seen = Vec::new();
    Project::open(folder.path()).unwrap().preload_with(|progress| {
        seen.push((progress.done, progress.total));
        if progress.done < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(seen.starts_with(&[(1, 40), (2, 40), (3, 40)]) && seen.len() < 40, "{seen:?}");

    let loading = Project::open_in_background(folder.path()).unwrap();
    while !loading.is_done() {
        std::thread::sleep(Duration::from_millis(1));
    }
    assert_eq!((loading.progress().done, loading.progress().total), (40, 40));
    folder.close().unwrap();
    let mut take = Take::new(Engine::builder(loading.finish().unwrap()).offline().unwrap());
    take.engine.play("e39").unwrap();
    assert_eq!(take.left(0.001), [0.25; 48]);
}

#[test]
fn names_with_spaces_and_accents_are_found_however_the_system_stores_them() {
    let folder = folder_of([
        (
            "my gáme/foley.json",
            json!({ "banks": { "default": "Cafe\u{301}" } }).to_string().into_bytes(),
        ),
        ("my gáme/sounds/cafe\u{301} door.wav", wav(RATE, 1, &[0.25; 100])),
        ("my gáme/events/entre\u{301}e 1.json", r#"{ "clip": { "sound": "café door" } }"#.into()),
    ]);
    let mut take = Studio(Project::open(folder.path().join("my gáme")).unwrap()).start();
    take.engine.play("entrée 1").unwrap();
    assert_eq!(take.left(0.001), [0.25; 48]);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_within_the_project_and_not_out_of_it() {
    let sound = wav(RATE, 1, &[0.25]);
    let folder = folder_of([
        ("game/foley.json", &b"{}"[..]),
        ("game/raw/a.wav", &sound),
        ("game/sounds/b.wav", &sound),
        ("private/c.wav", &sound),
    ]);
    for (link, target) in
        [("raw", "../raw"), ("out", "../../private"), ("c.wav", "../../private/c.wav")]
    {
        std::os::unix::fs::symlink(target, folder.path().join("game/sounds").join(link)).unwrap();
    }
    let project = Project::open(folder.path().join("game")).unwrap();
    assert_eq!(Vec::from_iter(project.sounds.ids()), ["b", "raw/a"]);
    assert_eq!(
        project.problems.iter().filter(|it| it.message.contains("outside the project")).count(),
        2
    );
}
