//! The built-in effects, and users' own.

use std::{
    f64::consts::PI,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use foley::{Block, BusChange, Effect, EffectKind, EffectSetting, Play, Seconds};
use foley_tests::{
    measure::{amplitude, decibels, onsets, peak, rms, spectrum},
    signal::{RATE, frame, side},
    studio::{Studio, Take},
};
use serde_json::{Value, json};

use crate::assert_near;

fn studio(effect: Value) -> Studio {
    Studio::new(
        json!({ "limiter": false, "buses": [{ "name": "fx", "effects": [effect] }, { "name": "key" }] }),
    )
}

fn through(effect: Value, sound: &str, seconds: f64) -> Vec<f32> {
    studio(effect).left(seconds, json!([{ "play": sound, "bus": "fx" }]))
}

/// The magnitude of each filter's analogue prototype at `w` times its own frequency.
fn analytic(kind: &str, w: f64, q: f64, gain_db: f64) -> f64 {
    let a = libm::exp10(gain_db / 40.0);
    let magnitude =
        |[square, linear, constant]: [f64; 3]| libm::hypot(constant - square * w * w, linear * w);
    let (plain, shelf) = ([1.0, 1.0 / q, 1.0], a.sqrt() / q);
    match kind {
        "lowPass" => 1.0 / magnitude(plain),
        "highPass" => w * w / magnitude(plain),
        "bandPass" => w / q / magnitude(plain),
        "lowShelf" => a * magnitude([1.0, shelf, a]) / magnitude([a, shelf, 1.0]),
        "highShelf" => a * magnitude([a, shelf, 1.0]) / magnitude([1.0, shelf, a]),
        _ => magnitude([1.0, a / q, 1.0]) / magnitude([1.0, 1.0 / (a * q), 1.0]),
    }
}

#[test]
fn filters_are_within_a_tenth_of_a_decibel_of_their_analytic_response() {
    let (warp, mut worst) = (|hertz: f64| libm::tan(PI * hertz / f64::from(RATE)), 0f64);
    for kind in ["lowPass", "highPass", "bandPass", "lowShelf", "highShelf", "peaking"] {
        for (frequency, q, gain_db) in
            [(40.0, 0.707, 9.0), (1000.0, 4.0, -15.0), (14_000.0, 0.5, 6.0)]
        {
            let gain = (!kind.ends_with("Pass")).then_some(gain_db);
            let studio =
                studio(json!({ "type": kind, "frequency": frequency, "q": q, "gainDb": gain }));
            let response = studio.left(1.0, json!([{ "play": "tick", "bus": "fx", "volume": 2 }]));
            for hertz in [20.0, 40.0, 150.0, 700.0, 1000.0, 3000.0, 14_000.0, 20_000.0] {
                let expected = decibels(analytic(kind, warp(hertz) / warp(frequency), q, gain_db));
                let found = decibels(amplitude(&response, hertz) * response.len() as f64 / 2.0);
                worst = worst.max(if expected > -80.0 { (found - expected).abs() } else { 0.0 });
                assert!(
                    worst < 0.1,
                    "{kind} at {frequency} Hz gives {found} dB at {hertz} Hz, not {expected}"
                );
            }
        }
    }
    println!("the worst is {worst:.5} dB");
}

/// The time to fall 60 dB, from the slope of the remaining energy between −5 and −35 dB.
fn decay_time(response: &[f32]) -> f64 {
    let mut remaining = vec![0.0; response.len() + 1];
    (0..response.len())
        .rev()
        .for_each(|at| remaining[at] = remaining[at + 1] + f64::from(response[at] * response[at]));
    let crossing = |db: f64| {
        remaining.iter().position(|energy| *energy < remaining[0] * libm::exp10(db / 10.0)).unwrap()
    };
    2.0 * (crossing(-35.0) - crossing(-5.0)) as f64 / f64::from(RATE)
}

#[test]
fn the_reverbs_decay_time_is_within_a_tenth_of_its_setting() {
    for (decay, size) in
        [(0.2, 1.0), (0.5, 1.0), (1.0, 0.3), (2.0, 1.0), (2.0, 2.0), (5.0, 1.0), (12.0, 1.0)]
    {
        let found = decay_time(&through(
            json!({ "type": "reverb", "decay": decay, "size": size }),
            "tick",
            1.2 * decay + 0.3,
        ));
        println!("{decay} s at size {size}: {:+.1}%", 100.0 * (found / decay - 1.0));
        assert_near(found / decay, 1.0, 0.1);
    }
}

#[test]
fn the_reverbs_tail_is_as_even_dense_and_wide_as_noise() {
    let stereo = studio(json!({ "type": "reverb", "decay": 2 }))
        .stereo(2.0, json!([{ "play": "tick", "bus": "fx", "volume": 100 }]));
    let [left, right] = [0, 1].map(|channel| side(&stereo, channel));
    // Undoing the decay leaves what should be steady noise, in which a ringing mode would stand out.
    let steady: Vec<f32> = (frame(0.3)..frame(1.8))
        .map(|at| left[at] * libm::exp10f(1.5 * at as f32 / RATE as f32))
        .collect();
    let mut power = vec![0.0; 4097];
    for start in (0..steady.len() - 8192).step_by(1024) {
        power
            .iter_mut()
            .zip(spectrum(&steady[start..start + 8192]))
            .for_each(|(sum, bin)| *sum += bin);
    }
    let prominence = |bin: usize| {
        let mut around = power[bin - 30..=bin + 30].to_vec();
        around.sort_by(f64::total_cmp);
        decibels((power[bin] / around[30]).sqrt())
    };
    let worst = (31..1500).map(prominence).fold(0.0, f64::max);
    println!("the most prominent tone is {worst:.1} dB over its neighbours");
    assert!(worst < 9.0, "{worst}");

    let early = &left[frame(0.15)..frame(0.2)];
    let beyond_one_deviation =
        early.iter().filter(|sample| f64::from(sample.abs()) > rms(early)).count() as f64
            / early.len() as f64;
    assert_near(beyond_one_deviation, 0.317, 0.04);
    let correlation = left.iter().zip(&right).map(|(a, b)| f64::from(a * b)).sum::<f64>()
        / (rms(&left) * rms(&right) * left.len() as f64);
    assert_near(correlation, 0.0, 0.15);
    assert_near(decibels(rms(&left) / rms(&right)), 0.0, 1.0);
}

#[test]
fn a_tail_rings_out_and_then_the_bus_is_exactly_silent() {
    let heard = through(json!({ "type": "reverb", "decay": 1, "preDelay": 0.3 }), "noise", 4.0);
    assert_eq!(peak(&heard[..frame(0.3)]), 0.0);
    assert!(peak(&heard[frame(2.0)..]) > 1e-4);
    assert_eq!(peak(&heard[frame(3.7)..]), 0.0);
}

#[test]
fn echoes_come_on_time_across_their_silences_and_fall_by_the_feedback() {
    let heard =
        through(json!({ "type": "delay", "time": 0.75, "feedback": 0.5, "wet": 1 }), "tick", 3.0);
    assert_eq!(
        onsets(&heard).iter().map(|at| (*at, heard[*at])).collect::<Vec<_>>(),
        [(0, 0.5), (36_000, 0.5), (72_000, 0.25), (108_000, 0.125)]
    );
}

#[test]
fn the_compressor_follows_its_curve_from_its_own_level_or_a_side_chain() {
    let compressor = |key: Option<&str>| json!({ "type": "compressor", "thresholdDb": -26.02, "ratio": 4, "makeupDb": 3, "sidechain": key });
    let level = |heard: &[f32], at: f64| {
        decibels(amplitude(&heard[frame(at)..frame(at + 0.1)], 440.0) / 0.5)
    };
    assert_near(level(&through(compressor(None), "sine", 1.0), 0.5), -15.0 + 3.0, 0.2);
    let keyed = studio(compressor(Some("key"))).left(3.0, json!([{ "play": "sine", "loop": true, "bus": "fx" }, { "at": 0.5, "play": "low", "bus": "key" }]));
    [(0.3, 3.0), (1.0, -12.0), (2.8, 3.0)]
        .into_iter()
        .for_each(|(at, expected)| assert_near(level(&keyed, at), expected, 0.3));
}

#[test]
fn a_bus_limiter_holds_its_ceiling_and_on_the_master_its_latency_is_made_up() {
    assert_near(
        decibels(peak(&through(json!({ "type": "limiter", "ceilingDb": -20 }), "noise", 1.0))),
        -20.0,
        0.001,
    );
    let studio =
        Studio::new(json!({ "buses": [{ "name": "master", "effects": [{ "type": "limiter" }] }] }));
    assert_eq!(
        onsets(&studio.left(0.1, json!([{ "play": "tick" }, { "at": 0.005, "play": "tick" }]))),
        [0, 240]
    );
}

#[test]
fn distortion_adds_odd_harmonics_and_stays_within_full_scale() {
    let heard = through(json!({ "type": "distortion", "driveDb": 30 }), "low", 1.0);
    assert!(
        peak(&heard) <= 1.0 && amplitude(&heard, 600.0) > 0.3 && amplitude(&heard, 400.0) < 1e-4
    );
}

struct Scale(Arc<AtomicU32>);

impl Effect for Scale {
    fn process(&mut self, block: &mut Block, settings: &[f32], _: Option<&Block>) {
        self.0.fetch_add(1, Relaxed);
        // A negative setting makes NaN.
        block
            .planes_mut()
            .as_flattened_mut()
            .iter_mut()
            .for_each(|sample| *sample *= settings[0].sqrt());
    }
}

#[test]
fn a_users_effect_gets_its_settings_sleeps_with_its_bus_and_cannot_poison_the_mix() {
    let calls = Arc::new(AtomicU32::new(0));
    let counter = calls.clone();
    let kind =
        EffectKind::new("scale", [EffectSetting::new("power", 1.0, -1.0..=1.0)], move |_, _| {
            Scale(counter.clone())
        });
    let mut take = Take::new(
        studio(json!({ "type": "scale", "power": 0.25 })).builder().effect(kind).offline().unwrap(),
    );
    take.left(0.1);
    assert_eq!(calls.load(Relaxed), 0);

    take.engine.play(Play::new("dc").bus("fx")).and(take.engine.play("dc")).unwrap();
    assert_eq!(take.left(0.1)[frame(0.05)], 0.75);
    take.engine.change_bus("fx", BusChange::Effect("scale", "power", -1.0, Seconds(0.0))).unwrap();
    assert_eq!(take.left(1.0)[frame(0.05)], 1.0, "it is bypassed");
    let so_far = calls.load(Relaxed);
    take.left(1.0);
    assert_eq!(calls.load(Relaxed), so_far);
}

fn on_the_master(effect: serde_json::Value, sound: Vec<f32>) -> Vec<f32> {
    let studio = Studio::new(
        json!({ "limiter": false, "buses": [{ "name": "master", "effects": [effect] }] }),
    );
    studio.sound("it", sound).left(2.0, json!([{ "play": "it" }]))
}

#[test]
fn a_chorus_sweeps_its_copy_and_with_feedback_has_a_flangers_comb() {
    let tone = |hertz| foley_tests::signal::sine(48_000, hertz, 2.0);
    // A sweep of this depth swings the phase of 500 Hz by the first zero of the carrier.
    let depth = 2.4048 / (std::f64::consts::PI * 500.0);
    let swept = on_the_master(
        json!({ "type": "chorus", "rate": 4, "depth": depth, "wet": 1, "dry": 0 }),
        tone(500.0),
    );
    assert_near(amplitude(&swept[48_000..], 500.0), 0.0, 0.002);
    assert_near(amplitude(&swept[48_000..], 504.0), 0.5 * 0.5191, 0.002);
    let comb = json!({ "type": "chorus", "delay": 0.001, "depth": 0, "feedback": 0.5, "wet": 1, "dry": 0 });
    for (hertz, gain) in [(1000.0, 2.0), (500.0, 2.0 / 3.0)] {
        assert_near(
            amplitude(&on_the_master(comb.clone(), tone(hertz))[48_000..], hertz),
            0.5 * gain,
            0.002,
        );
    }
}

#[test]
fn a_pitch_shift_moves_a_tone_cleanly_and_keeps_its_length() {
    for (hertz, semitones) in
        [(440.0, 12.0), (440.0, -12.0), (110.0, 7.0), (1000.0, -3.0), (300.0, 24.0), (300.0, -24.0)]
    {
        let heard = on_the_master(
            json!({ "type": "pitchShift", "semitones": semitones }),
            foley_tests::signal::sine(48_000, hertz, 1.5),
        );
        let wanted = hertz * libm::exp2(semitones / 12.0);
        let shifted = heard[9600..67_200]
            .chunks(9600)
            .map(|part| amplitude(part, wanted))
            .fold(1.0, f64::min);
        assert!(
            shifted > 0.48 && peak(&heard[..70_000]) < 0.51 && peak(&heard[76_000..]) == 0.0,
            "{hertz} Hz by {semitones}: {shifted}"
        );
    }
}

#[test]
fn a_bit_crusher_rounds_to_its_bits_and_holds_to_its_rate() {
    let heard = on_the_master(
        json!({ "type": "bitCrush", "bits": 4, "rate": 8000 }),
        foley_tests::signal::noise(1, 96_000),
    );
    assert!(peak(&heard) == 0.25 && heard.iter().all(|sample| (sample * 8.0).fract() == 0.0));
    assert!(heard.chunks(6).all(|held| held.iter().all(|sample| *sample == held[0])));
    assert!(heard.chunks(12).any(|pair| pair[0] != pair[6]));
}

#[test]
fn a_true_peak_limiter_holds_the_peaks_between_samples_and_leaves_a_quiet_signal_as_it_is() {
    // At a quarter of the rate and an eighth of a cycle along, no sample is on a peak.
    let between: Vec<f32> = [0.9, 0.9, -0.9, -0.9].repeat(24_000);
    let limiter = |is_on: bool| json!({ "type": "limiter", "truePeak": is_on });
    assert_near(
        amplitude(&on_the_master(limiter(false), between.clone())[48_000..90_000], 12_000.0),
        1.273,
        0.001,
    );
    assert_near(
        amplitude(&on_the_master(limiter(true), between)[48_000..90_000], 12_000.0),
        0.995,
        0.006,
    );
    let quiet = foley_tests::signal::noise(1, 96_000);
    assert_eq!(on_the_master(limiter(true), quiet.clone()), quiet);
}
