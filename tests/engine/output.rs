//! What a game can ask of its device: a buffer size, a suspension, and how its callback is doing.

use std::{
    io::Write,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use foley::{Block, Effect, EffectKind, Play, SampleRate};
use foley_tests::{
    measure::peak,
    pulse::{Pulse, wait_until},
    signal::{frame, side},
    studio::Studio,
};
use serde_json::{Value, json};

use crate::device::{IS_GAME, start_game};

const RAMP_SECONDS: f64 = 100.0;

static STALLS: AtomicBool = AtomicBool::new(false);

/// Holds the audio thread up once, when told to.
struct Stall;

impl Effect for Stall {
    fn process(&mut self, _: &mut Block, _: &[f32], _: Option<&Block>) {
        if STALLS.swap(false, Relaxed) {
            std::thread::sleep(Duration::from_millis(40));
        }
    }

    fn reset(&mut self) {}
}

/// Plays a slow ramp up from a half. It obeys each line that it reads, and answers with its state.
fn be_game() {
    let ramp =
        (0..frame(RAMP_SECONDS)).map(|at| 0.5 + 0.5 * at as f32 / frame(RAMP_SECONDS) as f32);
    let studio =
        Studio::new(json!({ "buses": [{ "name": "it", "effects": [{ "type": "stall" }] }] }));
    let builder = studio.sound("ramp", ramp.collect()).builder().rate(SampleRate::default());
    let stall = EffectKind::new("stall", Vec::new(), |_, _| Stall);
    let mut engine = builder.effect(stall).buffer_frames(2048).start().unwrap();
    engine.play(Play::new("ramp").bus("it")).unwrap();
    for line in std::io::stdin().lines().map(Result::unwrap) {
        match &*line {
            "suspend" | "resume" => engine.set_suspended(line == "suspend"),
            "stall" => STALLS.store(true, Relaxed),
            _ => line.parse().into_iter().for_each(|frames| engine.set_buffer_frames(Some(frames))),
        }
        engine.update();
        let stats = engine.output_stats().unwrap();
        let state = json!({ "now": engine.now().0, "buffer": stats.buffer_frames, "load": [stats.load, stats.peak_load],
            "underruns": stats.underruns, "isRealTime": stats.is_real_time });
        eprintln!("{state}");
    }
}

/// Runs `test` on a game that is playing, or is that game.
fn with_game(test: impl FnOnce(&Pulse, &mut dyn FnMut(&str) -> Value)) {
    if std::env::var_os(IS_GAME).is_some() {
        return be_game();
    } else if Pulse::is_unavailable(cfg!(feature = "device")) {
        return;
    }
    let mut pulse = Pulse::unplugged();
    pulse.plug_in();
    let (mut game, mut said) = start_game(&pulse);
    let mut wishes = game.0.stdin.take().unwrap();
    let mut ask = |line: &str| {
        writeln!(wishes, "{line}").unwrap();
        serde_json::from_str(&said.next().unwrap()).unwrap()
    };
    wait_until("it plays", || peak(&pulse.recording()) > 0.4);
    test(&pulse, &mut ask);
}

#[test]
fn a_game_chooses_its_buffer_size_and_sees_its_load_its_priority_and_its_underruns() {
    with_game(|_, ask| {
        // ALSA's way to PulseAudio makes three periods of the two that it is asked for.
        wait_until("it has the size that it started with", || ask("")["buffer"] == 2048 * 2 / 3);
        ask("1024");
        wait_until("it has the new size", || ask("")["buffer"] == 1024 * 2 / 3);
        let may_be_real_time =
            std::process::Command::new("chrt").args(["-r", "4", "true"]).output();
        let may_be_real_time = may_be_real_time.is_ok_and(|output| output.status.success());
        wait_until("it has the priority that it may", || ask("")["isRealTime"] == may_be_real_time);
        let loads = |state: Value| [0, 1].map(|index| state["load"][index].as_f64().unwrap());
        wait_until(
            "it is at ease",
            || matches!(loads(ask("")), [mean, most] if 0.0 < mean && mean <= most && most < 0.5),
        );

        // A stall is longer than a callback, so one after another soon leaves the device with nothing.
        let before = ask("")["underruns"].as_u64();
        wait_until("a stall shows in the load", || loads(ask("stall"))[1] > 2.0);
        wait_until("there is an underrun", || ask("stall")["underruns"].as_u64() > before);
    });
}

#[test]
fn a_suspended_game_fades_out_lets_go_of_the_device_and_goes_on_from_the_same_place() {
    with_game(|pulse, ask| {
        // A busy machine can make the server itself drop a buffer, so one clean take in three will do.
        let take = |_| {
            let start = pulse.recording().len();
            wait_until("it has played a while", || {
                pulse.recording().len() > start + 2 * frame(0.3)
            });
            ask("suspend");
            wait_until("the device is closed", || {
                pulse.recording().ends_with(&[0.0; 48_000]) && ask("")["buffer"] == 0
            });
            let (stopped_at, length) = (ask("")["now"].clone(), pulse.recording().len());
            wait_until("a second has passed", || pulse.recording().len() > length + 2 * frame(1.0));
            assert_eq!(ask("resume")["now"], stopped_at);
            wait_until("it plays again", || {
                pulse.recording().iter().rev().take(9600).all(|it| *it > 0.4)
            });

            let heard = side(&pulse.recording()[start / 2 * 2..], 0);
            let steepest = peak(&Vec::from_iter(heard.windows(2).map(|pair| pair[1] - pair[0])));
            let (before, after) = heard.split_at(length / 2 - start / 2);
            let first_again =
                after.windows(2).find(|pair| pair[0] > 0.4 && pair[1] - pair[0] < 1e-5).unwrap()[0];
            // The two fades take 40 ms of the ramp.
            let skipped = f64::from(first_again - peak(before)) * 2.0 * RAMP_SECONDS;
            println!(
                "the steepest step is {steepest}, and {skipped} s lie between the fades' starts and ends"
            );
            steepest < 0.002 && (0.035..0.045).contains(&skipped)
        };
        assert!((0..3).any(take));
    });
}
