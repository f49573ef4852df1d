//! Built-in tones and noises.

use foley_tests::{
    measure::{amplitude, decibels, difference, peak, rms, spectrum, worst_click},
    signal::{RATE, frame},
    studio::Studio,
};
use serde_json::{Value, json};

/// The left channel of a clip, scaled to the level that the clip has itself.
fn heard(clip: Value, seconds: f64, steps: &[Value]) -> Vec<f32> {
    let studio = Studio::plain().clip("it", json!({ "layers": [clip], "gain": 0.25 }));
    let centre = studio.left(0.01, json!([{ "play": "dc" }]))[200] / 0.5;
    let timeline = [&[json!({ "play": "it", "as": "it" })], steps].concat();
    studio.left(seconds, json!(timeline)).iter().map(|sample| sample * 4.0 / centre).collect()
}

#[test]
fn each_wave_has_its_harmonics_and_little_aliasing() {
    use std::f64::consts::PI;
    let waves = [
        ("sine", [1.0, 0.0, 0.0]),
        ("triangle", [1.0, 0.0, 1.0 / 9.0].map(|it| it * 8.0 / (PI * PI))),
        ("square", [1.0, 0.0, 1.0 / 3.0].map(|it| it * 4.0 / PI)),
        ("saw", [1.0, 0.5, 1.0 / 3.0].map(|it| it * 2.0 / PI)),
    ];
    for (wave, harmonics) in waves {
        let samples = &heard(json!({ "tone": 700, "wave": wave }), 1.1, &[])[frame(0.1)..];
        for (number, expected) in (1..).zip(harmonics) {
            let found = amplitude(samples, 700.0 * f64::from(number));
            assert!((found - expected).abs() < 0.005, "{wave} {number}: {found}");
        }
        // The 67th harmonic folds down to here. With no rounding it would be at −34 to −40 dB.
        assert!(decibels(amplitude(samples, 1100.0)) < -70.0, "{wave}");
    }
}

#[test]
fn each_noise_has_its_level_and_its_slope_and_no_two_plays_are_alike() {
    for (colour, slope) in [("white", 0.0), ("pink", -3.0), ("brown", -6.0)] {
        let samples = heard(json!({ "noise": colour }), 12.0, &[]);
        assert!(
            (decibels(rms(&samples)) + 12.04).abs() < 0.5,
            "{colour}: {}",
            decibels(rms(&samples))
        );
        let power = spectrum(&samples[..1 << 19]);
        let density = |hertz: usize| {
            let bin = (hertz << 19) / RATE as usize;
            10.0 * libm::log10(power[bin..2 * bin].iter().sum::<f64>() / bin as f64)
        };
        let found = (density(3200) - density(100)) / 5.0;
        assert!((found - slope).abs() < 0.5, "{colour}: {found}");
    }
    let two = heard(json!({ "layers": [{ "noise": "white" }, { "noise": "white" }] }), 1.0, &[]);
    assert!((decibels(rms(&two)) + 9.03).abs() < 0.2);
}

#[test]
fn a_tone_is_pitched_filtered_timed_and_finished_with_no_click() {
    assert!(
        amplitude(&heard(json!({ "tone": 200, "pitch": 1.5 }), 1.1, &[])[frame(0.1)..], 300.0)
            > 0.99
    );
    assert!(peak(&heard(json!({ "tone": 4000, "lowPass": 200 }), 0.2, &[])[frame(0.1)..]) < 0.01);
    let timed = heard(json!({ "tone": 313, "length": 0.2, "delay": 0.1 }), 0.4, &[]);
    let finished =
        heard(json!({ "tone": 313, "delay": 0.1 }), 0.4, &[json!({ "at": 0.29, "finish": "it" })]);
    for samples in [timed, finished] {
        assert!(peak(&samples[..frame(0.1)]) == 0.0 && peak(&samples[frame(0.305)..]) == 0.0);
        assert!(peak(&samples[frame(0.28)..]) > 0.99 && worst_click(&samples) < -70.0);
    }
}

#[test]
fn noise_comes_back_from_being_virtual_and_from_a_seek_exactly() {
    let clip = || json!({ "noise": "pink", "pitch": 0.9 });
    let whole = heard(clip(), 1.0, &[]);
    let volume = |at: f64, volume: f64| json!({ "at": at, "set": "it", "volume": volume });
    assert!(
        heard(clip(), 1.0, &[volume(0.1, 0.0), volume(0.5, 1.0)])[frame(0.55)..]
            == whole[frame(0.55)..]
    );
    let sought = heard(clip(), 1.0, &[json!({ "at": 0.256, "seek": "it", "to": 0.512 })]);
    assert!(
        difference(&sought[frame(0.356)..frame(0.556)], &whole[frame(0.612)..frame(0.812)]) < 1e-4
    );
}
