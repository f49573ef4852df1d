//! A live engine on a real device: a PulseAudio null sink.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use foley::{Notice, Play, SampleRate, device::DeviceChange};
use foley_tests::{
    measure::difference,
    pulse::{Pulse, Running, wait_until},
    signal::{frame, noise, side},
    studio::Studio,
};

const IS_GAME: &str = "FOLEY_TEST_GAME";

/// ALSA reads the environment, so the game runs as a second copy of the calling test.
fn start_game(pulse: &Pulse) -> (Running, impl Iterator<Item = String> + use<>) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args([std::thread::current().name().unwrap(), "--exact", "--nocapture"])
        .env(IS_GAME, "1");
    let mut game = Running(
        pulse.point(&mut command).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap(),
    );
    let lines = BufReader::new(game.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    (game, lines)
}

/// Loops a second of noise for a minute, and prints what the engine says of the device.
fn be_game() {
    let mut engine = Studio::plain().builder().rate(SampleRate::default()).start().unwrap();
    let started = Instant::now();
    engine.play(Play::new("noise").looping(true)).unwrap();
    let short = engine.play(Play::new("dc").volume(foley::Gain(0.0))).unwrap();
    while started.elapsed() < Duration::from_secs(60) {
        for notice in engine.update() {
            match notice {
                Notice::Device(DeviceChange::Connected(_)) => eprintln!("connected"),
                Notice::Device(_) => eprintln!("silent"),
                Notice::Ended { instance, .. } if *instance == short => {
                    eprintln!("ended {}", started.elapsed().as_secs_f32())
                }
                _ => {}
            }
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Waits until the sink has had a whole second of the noise, sample for sample.
fn wait_for_a_whole_lap(pulse: &Pulse) {
    let lap = noise(0, frame(1.0));
    wait_until("a whole lap is recorded", || {
        std::thread::sleep(Duration::from_millis(200));
        let recorded = side(&pulse.recording(), 0);
        recorded.windows(lap.len()).any(|heard| {
            difference(&heard[..4], &lap[..4]) < 1e-4 && difference(heard, &lap) < 1e-4
        })
    });
}

#[test]
fn a_live_engine_plays_on_through_having_no_device_gaining_one_losing_it_and_gaining_another() {
    if std::env::var_os(IS_GAME).is_some() {
        return be_game();
    } else if Pulse::is_unavailable(cfg!(feature = "device")) {
        return;
    }
    let mut pulse = Pulse::unplugged();
    let (_game, mut said) = start_game(&pulse);
    assert_eq!(said.next().unwrap(), "silent");
    let ended: f32 = said.next().unwrap().strip_prefix("ended ").unwrap().parse().unwrap();
    assert!(ended > 0.98, "a second of sound ended after {ended} s");
    for _ in 0..2 {
        pulse.plug_in();
        assert_eq!(said.next().unwrap(), "connected");
        wait_for_a_whole_lap(&pulse);
        pulse.pull_out();
        assert_eq!(said.next().unwrap(), "silent");
    }
}
