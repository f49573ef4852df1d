//! How the `import` rules keep a sound.

use foley::{Engine, Play, Project, SoundFile};
use foley_tests::{
    measure::{peak, rms},
    signal::{RATE, frame, noise, sine, wav},
    studio::{Studio, Take, demo_folder},
};
use serde_json::{Value, json};

fn kept(keep: &str, format: u32) -> Studio {
    let mut studio = Studio::new(
        json!({ "format": format, "import": [{ "match": "", "keep": "streamed" }, { "match": "VO\\", "keep": keep }] }),
    );
    for (id, file) in
        [("long", "music/mika.ogg"), ("short", "steps/snow_04.ogg"), ("wave", "ui/ping.wav")]
    {
        studio.0.sounds.add_file(
            &format!("vo/{id}"),
            SoundFile::open(demo_folder().join("sounds").join(file)).unwrap(),
        );
    }
    let looped = json!({ "sound": "vo/long", "loop": true, "loopStart": 1.1, "loopEnd": 1.9, "loopFade": 0.05, "offset": [0.3, 0.9] });
    studio
        .clip("looped", looped)
        .clip("reversed", json!({ "sound": "vo/long", "reverse": true, "cut": { "end": 2 } }))
}

#[test]
fn all_three_ways_give_the_same_samples_with_loops_pitch_and_seeks() {
    let timeline = json!([{ "play": "vo/long", "as": "it", "pitch": 1.3 }, { "play": "looped", "pitch": 0.9 }, { "play": "reversed" },
        { "at": 0.2, "play": "vo/short", "loop": true, "pitch": 2.1 }, { "at": 0.3, "play": "vo/wave", "pitch": 0.7 },
        { "at": 1, "seek": "it", "to": 5.5 }, { "at": 2, "seek": "it", "to": 0.01 }]);
    for format in [1, 2] {
        let [decoded, compressed, streamed] = ["decoded", "compressed", "streamed"]
            .map(|keep| kept(keep, format).stereo(3.0, timeline.clone()));
        assert!(
            peak(&decoded) > 0.1 && decoded == compressed && decoded == streamed,
            "format {format}"
        );
    }
}

#[test]
fn stats_have_the_bytes_by_kind_and_a_compressed_sound_costs_at_most_half_again_its_file() {
    for (id, file) in [("vo/long", "music/mika.ogg"), ("vo/short", "steps/snow_04.ogg")] {
        let path = demo_folder().join("sounds").join(file);
        let (size, info) =
            (path.metadata().unwrap().len(), SoundFile::open(&path).unwrap().info().clone());
        let bytes = |keep| {
            let mut project = Project::default();
            project.settings = kept(keep, 1).0.settings;
            project.sounds.add_file(id, SoundFile::open(&path).unwrap());
            let mut take = Take::new(Engine::builder(project).offline().unwrap());
            take.engine.play(id).unwrap();
            take.left(0.8);
            let bytes = take.engine.stats().sound_bytes;
            assert!(id == "vo/short" || (bytes.buffers > 0) == (keep != "decoded"));
            take.left(9.0);
            assert_eq!(take.engine.stats().sound_bytes.buffers, 0);
            [bytes.decoded, bytes.compressed, bytes.streamed]
        };
        let frame_bytes = 4 * info.channels as u64;
        assert_eq!(bytes("decoded"), [info.frames * frame_bytes, 0, 0]);
        assert_eq!(
            bytes("streamed"),
            [0, 0, info.frames.min(u64::from(info.rate.hertz() / 2)) * frame_bytes]
        );
        assert!(
            matches!(bytes("compressed"), [0, cost, 0] if cost <= size * 3 / 2),
            "{:?} for {size}",
            bytes("compressed")
        );
    }
}

#[test]
fn a_compressed_sound_starts_at_once_and_needs_no_disk() {
    let folder = foley_tests::studio::folder_of([
        ("foley.json", br#"{ "import": [{ "match": "", "keep": "compressed" }] }"#.to_vec()),
        ("sounds/it.ogg", std::fs::read(demo_folder().join("sounds/music/mika.ogg")).unwrap()),
    ]);
    let builder = || Engine::builder(Project::open(folder.path()).unwrap());
    let (mut live, mut offline) =
        (Take::new(builder().manual().unwrap()), Take::new(builder().offline().unwrap()));
    live.engine.play("it").and(offline.engine.play("it")).unwrap();
    drop(folder);
    let expected = offline.left(2.0);
    assert!(rms(&expected[frame(1.5)..]) > 0.01 && live.left(0.05) == expected[..frame(0.05)]);
}

fn lufs(samples: &[f32]) -> f64 {
    let mut take = Studio::plain().sound("it", samples.to_vec()).start();
    let mut analyzer = take.engine.analyzer("master").unwrap();
    take.engine.play("it").unwrap();
    take.frames(samples.len() / 800, |_, _| _ = analyzer.loudness());
    // It plays in both speakers, which is 3 LU more than the file.
    analyzer.loudness().integrated.unwrap().0 - 3.01
}

#[test]
fn loudness_brings_each_file_to_its_level_under_its_clip_s_own_gain() {
    let studio = |keep: &str| {
        let quiet = Vec::from_iter(noise(1, frame(2.0)).iter().map(|it| it / 20.0));
        let studio =
            Studio::new(json!({ "import": [{ "match": "vo/", "loudness": -20, "keep": keep }] }));
        let studio = studio
            .file("vo/loud", RATE, 1, &sine(RATE, 1000.0, 2.0))
            .file("vo/quiet", RATE, 1, &quiet);
        studio
            .file("vo/silent", RATE, 1, &[0.0; 100])
            .clip("half", json!({ "sound": "vo/loud", "gain": 0.5 }))
    };
    for (name, expected) in [("vo/loud", -20.0), ("vo/quiet", -20.0), ("half", -26.02)] {
        let heard = studio("decoded").left(2.0, json!([{ "play": name }, { "play": "vo/silent" }]));
        crate::assert_near(lufs(&heard), expected, 0.1);
        assert!(heard == studio("streamed").left(2.0, json!([{ "play": name }])));
    }
}

#[test]
fn an_edited_rule_reaches_a_loop_that_is_playing() {
    let studio = |rules: Value| {
        Studio::new(json!({ "import": rules })).file("it", RATE, 1, &sine(RATE, 1000.0, 1.0))
    };
    let mut take = Take::new(studio(json!([])).builder().reloadable().offline().unwrap());
    take.engine.play(Play::new("it").looping(true)).unwrap();
    take.left(0.2);
    take.engine.reload(studio(json!([{ "match": "it", "loudness": -23, "keep": "streamed" }])).0);
    crate::assert_near(peak(&take.frames(30, |_, _| {})[frame(0.3)..]), 0.1, 0.002);
    assert!(take.engine.stats().sound_bytes.streamed > 0);
}

#[test]
fn hundreds_of_streams_and_dozens_of_places_in_one_open_each_reader_once() {
    use std::sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    };

    /// Counts how often it is opened, and how often a read does not follow the last.
    struct Counted(Arc<AtomicUsize>, Option<u64>);
    impl foley::StreamSource for Counted {
        fn open(&self) -> std::io::Result<Box<dyn foley::StreamReader>> {
            Ok(Box::new(Self(self.0.clone(), None)))
        }
    }
    impl foley::StreamReader for Counted {
        fn read(&mut self, frame: u64, planes: &mut [Vec<f32>]) -> std::io::Result<()> {
            self.0.fetch_add(
                usize::from(self.1.replace(frame + planes[0].len() as u64) != Some(frame)),
                Relaxed,
            );
            planes[0].fill(0.001);
            Ok(())
        }
    }
    for (streams, places) in [(300, 1), (1, 40)] {
        let (mut studio, jumps) =
            (Studio::new(json!({ "maxVoices": 512 })), Arc::new(AtomicUsize::new(0)));
        for number in 0..streams {
            let stream = foley::Stream::new(Arc::new(Counted(jumps.clone(), None)), 1, 1 << 30);
            studio.0.sounds.add(
                &number.to_string(),
                foley::Sound::streamed(Default::default(), stream, 0).unwrap(),
            );
        }
        let mut take = studio.start();
        for number in 0..streams * places {
            let name = (number % streams).to_string();
            take.engine
                .play(Play::new(&*name).offset(foley::Seconds(10.0 * number as f64 + 1.0)))
                .unwrap();
        }
        jumps.store(0, Relaxed);
        crate::assert_near(take.left(2.0)[frame(1.9)], 0.001 * (streams * places) as f64, 1e-4);
        assert!(jumps.load(Relaxed) <= streams * places * 5 / 4, "{jumps:?} jumps");
    }
    // Past the files that stay open, each read opens its own.
    let folder = foley_tests::studio::folder_of([("a.wav", wav(RATE, 1, &noise(1, 50_000)))]);
    let stream = SoundFile::open(folder.path().join("a.wav")).unwrap().stream();
    for mut reader in Vec::from_iter((0..2000).map(|_| stream.open().unwrap())).into_iter().rev() {
        let mut planes = [vec![0.0; 10]];
        reader.read(40_000, &mut planes).unwrap();
        assert_eq!(planes[0], noise(1, 40_010)[40_000..]);
    }
}
