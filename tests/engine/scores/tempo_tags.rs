//! The tempo that a sound file carries.

use foley::{Engine, Project, SoundFile};
use foley_tests::{
    measure::onsets,
    programs::{lacks, output},
    signal::{frame, sine, wav},
    studio::{Take, folder_of},
};
use serde_json::json;

use crate::formats::chunk;

/// A tick, and an `acid` chunk.
fn acidised(flags: u32, [beats, unit]: [u16; 2], bpm: f32) -> Vec<u8> {
    let acid = [
        &flags.to_le_bytes()[..],
        &[0; 12],
        &unit.to_le_bytes(),
        &beats.to_le_bytes(),
        &bpm.to_le_bytes(),
    ];
    chunk(b"RIFF", &[&wav(48_000, 1, &[0.5])[8..], &chunk(b"acid", &acid.concat())].concat())
}

fn tempo(file: Vec<u8>) -> Option<(f64, Option<u32>)> {
    SoundFile::from_bytes(file).unwrap().info().tempo().map(|it| (it.bpm(), it.beats_per_bar()))
}

#[test]
fn an_acid_chunk_gives_the_tempo_and_the_metre_unless_it_is_a_one_shot_or_nonsense() {
    for (flags, metre, bpm, expected) in [
        (0, [3, 4], 90.0, Some((90.0, Some(3)))),
        (0, [6, 8], 90.0, Some((90.0, Some(3)))),
        (0, [7, 8], 90.0, Some((180.0, Some(7)))),
        (0, [0, 0], 90.0, Some((90.0, None))),
        (1, [4, 4], 120.0, None),
        (0, [4, 4], 0.0, None),
        (0, [4, 4], f32::NAN, None),
    ] {
        assert_eq!(tempo(acidised(flags, metre, bpm)), expected, "{flags} {metre:?} {bpm}");
    }
}

#[test]
fn a_tag_gives_the_tempo() {
    if lacks(&["ffmpeg"]) {
        return;
    }
    let folder = folder_of([("a.wav", wav(44_100, 1, &sine(44_100, 440.0, 0.25)))]);
    let tags = [
        ("b.ogg", "BPM=133.5"),
        ("c.ogg", "tempo=133,5 bpm"),
        ("d.flac", "BPM=133.5"),
        ("e.mp3", "TBPM=133.5"),
    ];
    for (name, tag) in &tags[..if cfg!(feature = "symphonia") { 4 } else { 2 }] {
        let [from, to] = ["a.wav", name].map(|name| folder.path().join(name).display().to_string());
        output("ffmpeg", ["-v", "error", "-i", &from, "-metadata", tag, &to]);
        assert_eq!(tempo(std::fs::read(to).unwrap()), Some((133.5, None)), "{name}");
    }
}

#[test]
fn it_is_a_segments_default_whether_the_file_is_loose_streamed_or_in_a_bank() {
    let segments = json!([{ "sound": "it", "bars": 1 }, { "sound": "it", "bars": 1, "stream": true }, { "sound": "it", "bars": 1, "bpm": 180 }]);
    let event = json!({ "tempo": { "bpm": 200 }, "clip": { "music": "", "pieces": [{ "segments": segments }] } });
    let loose = folder_of([
        ("foley.json", b"{}".to_vec()),
        ("events/score.json", event.to_string().into_bytes()),
        ("sounds/it.wav", acidised(0, [3, 4], 90.0)),
    ]);
    let packed = folder_of(crate::banks::pack(loose.path()));
    for folder in [loose, packed] {
        let mut take =
            Take::new(Engine::builder(Project::open(folder.path()).unwrap()).offline().unwrap());
        take.engine.play("score").unwrap();
        assert_eq!(onsets(&take.left(5.1)), [0.0, 2.0, 4.0, 5.0].map(frame));
    }
}
