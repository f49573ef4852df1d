//! Music together with what can be done to any instance.

use foley::{Engine, Gain, Pitch, Play, Project, Script, ScriptPlayer, Seconds};
use foley_tests::{
    allocator::calls_during,
    measure::{difference, peak},
    signal::{frame, wav},
    studio::{Studio, Take, folder_of, play_out},
};
use serde_json::{Value, json};

use super::{
    Arrangement, FILES, bar, beats, file, moods, piece, settings, started, studio, three_pieces,
    with,
};

/// A score with one of everything.
fn everything(stream: bool) -> Value {
    let sound = |id: &str| json!({ "sound": id, "stream": stream });
    let segment = |id: &str, entry: f64| {
        let drums = json!({ "sound": "d", "stream": stream, "stem": "drums" });
        json!({ "layers": [sound(id), drums], "bpm": 133, "bars": 1, "entry": entry })
    };
    json!({ "music": "mood",
        "pieces": [
            { "when": "explore", "order": "shuffle", "segments": [segment("a", 0.0), segment("b", 0.3)] },
            { "when": "fight", "intro": [segment("c", 0.2)], "segments": [segment("b", 0.3)], "ending": [segment("a", 0.0)] },
            { "when": "sneak", "segments": [segment("c", 0.0)], "rest": [0.1, 0.3] }],
        "transitions": [
            { "to": "fight", "sync": "beat", "late": "trim", "via": segment("a", 0.25) },
            { "to": "sneak", "sync": "now", "start": "same", "fadeOut": 0.5, "fadeIn": 0.2 },
            { "to": "explore", "sync": "bar", "start": "resume" }],
        "stems": [{ "name": "drums", "parameter": "heat", "when": 0.5, "sync": "beat" }],
        "stingers": [{ "name": "win", "clip": sound("hit") }] })
}

/// Twenty seconds of a game that does everything to it, with nothing allocated on the audio thread.
fn busy_game(take: &mut Take) -> Vec<f32> {
    let (mut it, mut heard) = (take.engine.play("score").unwrap(), vec![0.0; 2 * frame(20.0)]);
    for (tenth, buffer) in heard.chunks_mut(2 * frame(0.1)).enumerate() {
        let engine = &mut take.engine;
        match tenth % 100 {
            7 | 58 => engine.set_parameter("mood", "fight"),
            31 | 83 => engine.set_parameter("mood", "sneak"),
            44 | 92 => engine.set_parameter("mood", "explore"),
            12 | 50 | 77 => engine.set_parameter("heat", (tenth % 3) as f32 / 2.0),
            20 | 63 => engine.stinger(it, "win"),
            25 => engine.pause(it, Seconds(0.05)),
            28 => engine.resume(it, Seconds(0.05)),
            53 => engine.set_pitch(it, Pitch(1.2), Seconds(0.3)),
            70 => engine.seek(it, Seconds(3.3)),
            98 => {
                let place = engine.save_music(it).unwrap();
                engine.finish(it);
                engine.play(Play::new("score").restore(&place)).map(|next| it = next)
            }
            _ => Ok(()),
        }
        .unwrap();
        take.notices.extend_from_slice(engine.update());
        assert_eq!(calls_during(|| take.renderer.render(buffer)), 0);
    }
    heard
}

#[test]
fn streamed_segments_and_stems_give_the_same_samples_as_those_in_memory() {
    let [held, streamed] =
        [false, true].map(|stream| busy_game(&mut studio(everything(stream)).start()));
    assert!(peak(&held) > 0.1 && held == streamed, "{}", difference(&held, &streamed));
}

#[test]
fn a_recording_replays_to_the_same_samples() {
    let texts =
        [("foley.json", settings()), ("events/score.json", json!({ "clip": everything(false) }))];
    let texts = texts.map(|(name, value)| (name.to_owned(), value.to_string().into_bytes()));
    let sounds = FILES.map(|id| (format!("sounds/{id}.wav"), wav(48_000, 1, &file(id))));
    let folder = folder_of(texts.into_iter().chain(sounds));
    let (builder, path) = (
        || Engine::builder(Project::open(folder.path()).unwrap()),
        folder.path().join("take.json"),
    );
    let live = busy_game(&mut Take::new(builder().record(&path).manual().unwrap()));
    let mut player =
        ScriptPlayer::new(Script::open(&path).into_result().unwrap(), builder()).unwrap();
    assert!(play_out(&mut player)[..live.len()] == live && player.take_problems().is_empty());
}

#[test]
fn a_transition_never_waits_for_the_disk() {
    // The audio thread of a live engine does not wait, so a stream that was not ready would drop out.
    let mut take = Take::new(studio(everything(true)).builder().manual().unwrap());
    let it = take.engine.play("score").unwrap();
    let heard = take.frames(360, |engine, number| {
        match number {
            30 => engine.set_parameter("mood", "sneak").unwrap(),
            50 => engine.set_parameter("heat", 1.0).and(engine.stinger(it, "win")).unwrap(),
            70 => engine.set_parameter("mood", "explore").unwrap(),
            170 => engine.set_parameter("mood", "fight").unwrap(),
            _ => {}
        }
        std::thread::sleep(std::time::Duration::from_millis(17));
    });
    assert!(take.engine.stats().dropouts == 0 && peak(&heard) > 0.1);
}

#[test]
fn a_pause_holds_a_pickup_and_a_transition_that_is_planned() {
    let studio = studio(three_pieces(json!([])));
    let steps =
        json!([{ "at": 1.6, "pause": "it", "fade": 0 }, { "at": 2.6, "resume": "it", "fade": 0 }]);
    let paused = studio.left(6.0, with(moods(&[(0.5, "fight")]), steps));
    assert_eq!(peak(&paused[frame(1.62)..frame(2.6)]), 0.0);
    // The ramp into the pause is played before it holds.
    let plain = studio.left(6.0, moods(&[(0.5, "fight")]));
    let is_later_by =
        |delay: usize| paused[frame(2.65)..] == plain[frame(2.65) - delay..frame(6.0) - delay];
    assert!((frame(0.98)..=frame(1.0)).any(is_later_by));
}

#[test]
fn a_seek_and_a_late_start_land_where_playing_would_have_got_to() {
    let mut explore = piece("explore", [bar("a", 0.0), bar("b", 0.25), bar("c", 0.1)]);
    explore["order"] = json!("shuffle");
    let studio = studio(json!({ "pieces": [explore] }));
    let whole = studio.left(130.0, moods(&[]));
    for to in [1.9, 4.2, 125.0] {
        let expected = Arrangement {
            samples: whole[frame(to)..frame(to + 4.0)].to_vec(),
            skipped: Vec::new(),
        };
        let expected = expected.skip(0.0, 0.02);
        expected.assert_is(&studio.left(4.0, json!([{ "play": "score", "offset": to }])));
        let steps = json!([{ "at": 3, "seek": "it", "to": to }]);
        expected.assert_is(&studio.left(7.0, with(moods(&[]), steps))[frame(3.0)..]);
    }
}

#[test]
fn at_another_pitch_it_is_as_if_the_whole_arrangement_were_one_file() {
    let whole = Arrangement::new(9.0).whole("a", &[0.0]).whole("b", &[1.75, 3.75, 5.75, 7.75]);
    let studio = studio(three_pieces(json!([]))).sound("whole", whole.samples);
    let heard = |name: &str| {
        studio.left(5.0, json!([{ "play": name, "as": "it", "pitch": 0.9 }, { "at": 0.5, "parameter": "mood", "value": "fight" },
            { "at": 1.6, "set": "it", "pitch": 1.37, "fade": 1 }]))
    };
    let error = difference(&heard("score"), &heard("whole"));
    assert!(error < 1e-4, "{error}");
}

#[test]
fn while_it_is_virtual_it_changes_and_tells_its_beats_just_the_same() {
    let play = |volume: f32| {
        let (mut take, it) = started(&studio(everything(true)));
        let heard = take.frames(600, |engine, number| match number {
            0 => engine.set_volume(it, Gain(volume), Seconds(0.0)).unwrap(),
            50 => engine.set_parameter("mood", "fight").unwrap(),
            100 => engine.set_parameter("heat", 1.0).unwrap(),
            300 => engine.set_parameter("mood", "sneak").unwrap(),
            480 => engine.set_volume(it, Gain(1.0), Seconds(0.0)).unwrap(),
            _ => {}
        });
        (beats(&take), heard[frame(8.1)..].to_vec())
    };
    assert!(play(0.0) == play(1.0));
}

#[test]
fn a_hot_reload_keeps_the_piece_and_the_beat_and_takes_up_the_edit() {
    let edited = |id: &str| -> Studio {
        studio(
            json!({ "pieces": [piece("explore", [bar("a", 0.0)]), piece("fight", [bar("b", 0.25), bar(id, 0.0)])] }),
        )
    };
    let (mut take, _) = started(&edited("c"));
    let heard = take.frames(480, |engine, number| match number {
        30 => engine.set_parameter("mood", "fight").unwrap(),
        180 => engine.reload(edited("d").0),
        _ => {}
    });
    let expected =
        Arrangement::new(8.0).whole("a", &[0.0]).whole("b", &[1.75, 5.75]).whole("d", &[4.0]);
    expected.skip(3.0, 3.3).assert_is(&heard);
    assert_eq!(
        Vec::from_iter(beats(&take).iter().map(|beat| beat.0)),
        Vec::from_iter((0..16).map(|beat| beat * 24_000))
    );
}
