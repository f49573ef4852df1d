//! What modulators and an event's own effects cost.

use foley::{Gain, Pitch, Play};
use foley_tests::{
    signal::{mono, noise},
    studio::{Studio, Take},
};
use serde_json::{Value, json};

use crate::{
    Targets,
    mixers::Mix,
    timing::{BLOCK, listen, race},
};

/// `count` loops of 16-bit 44.1 kHz clips at pitches from 0.8 to 1.25. Each event and its clip have these other keys.
fn mix(count: u32, event: &Value, clip: &Value) -> Mix {
    const CLIPS: u32 = 32;
    let mut studio = Studio::plain();
    for number in 0..CLIPS {
        let (name, mut event, mut clip) = (number.to_string(), event.clone(), clip.clone());
        studio.0.sounds.add(&name, mono(44_100, noise(number.into(), 88_200)).into_16_bit());
        clip["sound"] = json!(name);
        clip["loop"] = json!(true);
        event["clip"] = clip;
        studio = studio.event(&name, event);
    }
    let Take { mut engine, mut renderer, .. } = studio.start();
    for number in 0..count {
        let pitch = Pitch(0.8 + 0.45 * (number * 37 % 101) as f32 / 101.0);
        engine
            .play(Play::new(&(number % CLIPS).to_string()).volume(Gain(0.05)).pitch(pitch))
            .unwrap();
    }
    let mut mix: Mix = Box::new(move |output| {
        engine.update();
        renderer.render(output);
    });
    assert!(foley_tests::measure::peak(&listen(&mut mix, 48_000)) > 0.01);
    mix
}

pub fn modulators(targets: &mut Targets) {
    let lfo = |key: &str, range: [f64; 2]| json!({ key: { "lfo": [4, 6], "phase": [0, 1], "range": range } });
    let clips = [json!({}), lfo("gain", [0.5, 1.0]), lfo("pitch", [0.98, 1.02])];
    let race = race(&mut clips.each_ref().map(|clip| mix(256, &json!({}), clip)));
    for (index, what) in [(1, "gain"), (2, "pitch")] {
        let ratio = race.typical(|times| times[index] / times[0]);
        targets.judge(
            ratio <= 1.3,
            format!(
                "256 voices with an LFO each on their {what}: {ratio:.2} times without, at most 1.3"
            ),
        );
    }
}

pub fn effects(_: &mut Targets) {
    const COUNT: u32 = 64;
    let events = [
        json!({}),
        json!({ "effects": [{ "type": "lowPass", "frequency": 3000 }, { "type": "compressor" }] }),
    ];
    let race = race(&mut events.each_ref().map(|event| mix(COUNT, event, &json!({}))));
    let each = race.typical(|times| (times[1] - times[0]) / f64::from(COUNT) / BLOCK as f64);
    let share = race.typical(|times| 100.0 * times[1] / (BLOCK as f64 / 48_000.0 * 1e9));
    println!(
        "64 instances with a filter and a compressor each: {each:.1} ns more per instance per frame, and {share:.1}% of one core in all"
    );
}
