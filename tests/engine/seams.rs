//! Sequences and loops against the same audio laid end to end.

use foley_tests::{measure::difference, signal::noise, studio::Studio};
use proptest::prelude::*;
use serde_json::{Value, json};

fn heard(studio: &Studio, clip: Value, pitch: f32) -> Vec<f32> {
    studio
        .clone()
        .clip("it", clip)
        .stereo(0.8, json!([{ "at": 0.001, "play": "it", "pitch": pitch }]))
}

fn pitch() -> impl Strategy<Value = f32> {
    prop_oneof![Just(1.0), 0.5f32..2.0, 0.05f32..9.0]
}

fn rate() -> impl Strategy<Value = u32> {
    prop::sample::select(&[8000, 44_100, 48_000, 96_000][..])
}

fn length() -> impl Strategy<Value = usize> {
    prop_oneof![10usize..300, 300usize..60_000]
}

proptest! {
    #![proptest_config(crate::property_config(48))]

    #[test]
    fn a_loop_with_an_intro_equals_the_audio_laid_end_to_end(
        (intro, lap) in (prop_oneof![Just(0), length()], prop_oneof![1usize..10, length()]),
        (rate, channels, pitch, stream) in (rate(), 1u16..=2, pitch(), any::<bool>()),
        is_16_bit: bool,
    ) {
        let width = usize::from(channels);
        let file = noise(1, (intro + lap + 50) * width);
        let (first, looped) = file[..(intro + lap) * width].split_at(intro * width);
        let frames = (f64::from(rate) * f64::from(pitch)) as usize + 2000;
        let unrolled: Vec<f32> = first.iter().chain(looped.iter().cycle()).take(frames * width).copied().collect();
        let studio = Studio::new(json!({ "decoding": { "roundTo16Bits": is_16_bit } })).file("file", rate, channels, &file).file("unrolled", rate, channels, &unrolled);
        let seconds = |frames: usize| frames as f64 / f64::from(rate);
        let clip = json!({ "sound": "file", "loop": true, "loopStart": seconds(intro), "loopEnd": seconds(intro + lap), "stream": stream });
        prop_assert!(heard(&studio, clip, pitch) == heard(&studio, json!({ "sound": "unrolled", "stream": false }), pitch), "they differ");
    }

    #[test]
    fn a_nested_looping_sequence_equals_the_audio_laid_end_to_end(
        lengths in [length(), length(), length()],
        (rate, pitch, stream, is_filtered) in (rate(), pitch(), any::<bool>(), any::<bool>()),
    ) {
        let parts = [0, 1, 2].map(|index| noise(index as u64, lengths[index]));
        let frames = (f64::from(rate) * f64::from(pitch)) as usize + 2000;
        let unrolled: Vec<f32> = parts.concat().into_iter().cycle().take(frames).collect();
        let mut studio = Studio::new(json!({ "maxVoices": 8192 })).file("unrolled", rate, 1, &unrolled);
        for (id, part) in ["a", "b", "c"].iter().zip(&parts) {
            studio = studio.file(id, rate, 1, part);
        }
        let [a, b, c] = ["a", "b", "c"].map(|id| json!({ "sound": id, "stream": stream }));
        let low_pass = is_filtered.then_some(3000);
        let clip = json!({ "sequence": [{ "random": [a] }, { "layers": [{ "sequence": [b, c] }] }], "loop": true, "lowPass": low_pass });
        let error = difference(&heard(&studio, clip, pitch), &heard(&studio, json!({ "sound": "unrolled", "lowPass": low_pass }), pitch));
        let is_verbatim = pitch == 1.0 && rate == 48_000 && !is_filtered;
        prop_assert!(error <= if is_verbatim { 0.0 } else { 2e-6 }, "{error}");
    }
}

#[test]
fn a_sequence_stays_joined_while_its_pitch_glides() {
    let (a, b) = (noise(1, 3001), noise(2, 4099));
    let unrolled = [&a[..], &b].concat().repeat(20);
    let studio = Studio::plain().sound("a", a).sound("b", b).sound("unrolled", unrolled);
    let studio = studio
        .clip("joined", json!({ "sequence": [{ "sound": "a" }, { "sound": "b" }], "loop": true }));
    let glide = |name| {
        studio.left(1.0, json!([{ "play": name, "as": "it" }, { "at": 0.1, "set": "it", "pitch": 1.9, "fade": 0.7 }]))
    };
    assert!(difference(&glide("joined"), &glide("unrolled")) < 2e-6);
}
