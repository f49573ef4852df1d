//! A live engine on a real device: a PulseAudio null sink.

use std::{
    io::{BufRead, BufReader, Write},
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

pub const IS_GAME: &str = "FOLEY_TEST_GAME";

/// ALSA reads the environment, so the game runs as a second copy of the calling test.
pub fn start_game(pulse: &Pulse) -> (Running, impl Iterator<Item = String> + use<>) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args([std::thread::current().name().unwrap(), "--exact", "--nocapture"])
        .env(IS_GAME, "1");
    let mut game = Running(
        pulse
            .point(&mut command)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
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

const RAMP_SECONDS: f32 = 60.0;

/// Loops a slow ramp, whose level tells its position. Each line that it reads is a device to move to.
fn be_ramp_game() {
    let length = frame(RAMP_SECONDS.into());
    let studio =
        Studio::plain().sound("ramp", (0..length).map(|at| at as f32 / length as f32).collect());
    let mut engine = studio.builder().start().unwrap();
    engine.play(Play::new("ramp").looping(true)).unwrap();
    let (sender, wishes) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        std::io::stdin().lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for _ in 0..6000 {
        for wish in wishes.try_iter() {
            let listed = foley::device::list().into_iter().find(|device| device.name == wish);
            engine.set_device(Some(&listed.map_or(wish, |device| device.id)));
        }
        for notice in engine.update() {
            match notice {
                Notice::Device(DeviceChange::Connected(_)) => eprintln!("connected"),
                Notice::Device(DeviceChange::Missing(id)) => eprintln!("missing {id}"),
                Notice::Device(_) => eprintln!("silent"),
                _ => {}
            }
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn latest_level(pulse: &Pulse) -> f32 {
    pulse.recording().last().copied().unwrap_or(0.0)
}

/// In hundredths of a second.
fn processor_time(game: &Running) -> u64 {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", game.0.id())).unwrap();
    let fields = stat.rsplit(')').next().unwrap().split_whitespace();
    fields.skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

#[test]
fn sound_is_back_within_two_seconds_in_the_right_place_and_waiting_is_quiet_and_idle() {
    if std::env::var_os(IS_GAME).is_some() {
        return be_ramp_game();
    } else if Pulse::is_unavailable(cfg!(feature = "device")) {
        return;
    }
    let mut pulse = Pulse::unplugged();
    let (game, mut said) = start_game(&pulse);
    assert_eq!(said.next().unwrap(), "silent");
    let started = Instant::now();
    for hertz in [48_000, 44_100] {
        let before = processor_time(&game);
        std::thread::sleep(Duration::from_secs(3));
        let busy = processor_time(&game) - before;
        pulse.plug_in_at(hertz);
        let plugged = Instant::now();
        wait_until("sound is back", || latest_level(&pulse) > 0.0);
        let resumed = plugged.elapsed().as_secs_f32();
        std::thread::sleep(Duration::from_millis(300));
        let reached = foley_tests::measure::peak(&pulse.recording()) * RAMP_SECONDS;
        let late = started.elapsed().as_secs_f32() - reached;
        println!(
            "{hertz} Hz: back in {resumed:.2} s, {late:.2} s behind the clock; waiting took {busy} of 300 ticks"
        );
        assert!(resumed < 2.0 && late.abs() < 1.5 && busy < 100);
        assert_eq!(said.next().unwrap(), "connected");
        pulse.pull_out();
        assert_eq!(said.next().unwrap(), "silent");
    }
}

#[test]
fn a_listed_device_can_be_chosen_and_a_missing_one_gives_way_to_the_default() {
    if std::env::var_os(IS_GAME).is_some() {
        return be_ramp_game();
    } else if Pulse::is_unavailable(cfg!(feature = "device")) {
        return;
    }
    let mut pulse = Pulse::unplugged();
    pulse.plug_in();
    let (mut game, mut said) = start_game(&pulse);
    let mut wishes = game.0.stdin.take().unwrap();
    assert_eq!(said.next().unwrap(), "connected");
    wait_until("the default plays", || latest_level(&pulse) > 0.0);
    // The last of these is not listed, so the game takes its name for an id.
    for (name, missing) in [("Headphones", "alsa:gone"), ("Built in", "Nowhere")] {
        writeln!(wishes, "{name}").unwrap();
        wait_until("it has moved", || pulse.recording().ends_with(&[0.0; 96_000]));
        writeln!(wishes, "{missing}").unwrap();
        assert_eq!(said.next().unwrap(), format!("missing {missing}"));
        wait_until("the default plays again", || latest_level(&pulse) > 0.0);
    }
}

/// The server's default source is its sink's monitor, so the game hears the tone that it plays.
fn be_listener() {
    let muted = serde_json::json!({ "buses": [{ "name": "mic" }] });
    let studio = Studio::new(muted)
        .event("mic", serde_json::json!({ "bus": "mic", "clip": { "live": "mic" } }));
    let mut engine = studio.builder().rate(SampleRate::default()).start().unwrap();
    engine.change_bus("mic", foley::BusChange::Mute(true)).unwrap();
    assert!(foley::device::microphones().iter().any(|it| it.is_default));
    assert!(engine.open_microphone("mic", Some("nothing")).is_err());
    let microphone = engine.open_microphone("mic", None).unwrap();
    let instance = engine.play(Play::new("mic").metered(true)).unwrap();
    engine.play(Play::new("sine").looping(true)).unwrap();
    // The RMS of a sine at half scale. It has to stay there, since a fade passes through every lower level.
    let (expected, mut steady) = (0.5 * std::f32::consts::FRAC_1_SQRT_2, 0);
    wait_until("the microphone hears it", || {
        let is_right = (engine.level(instance).0 - expected).abs() < 0.02;
        steady = if is_right { steady + 1 } else { 0 };
        steady == 3
    });
    eprintln!("heard");
    wait_until("the microphone goes", || microphone.has_failed());
    eprintln!("gone");
}

#[test]
fn a_microphone_is_a_live_source_and_says_when_it_has_gone() {
    if std::env::var_os(IS_GAME).is_some() {
        return be_listener();
    } else if Pulse::is_unavailable(cfg!(feature = "device")) {
        return;
    }
    let mut pulse = Pulse::unplugged();
    pulse.plug_in();
    let (_game, mut lines) = start_game(&pulse);
    assert_eq!(lines.next().as_deref(), Some("heard"), "{:?}", Vec::from_iter(lines));
    pulse.pull_out();
    assert!(lines.any(|line| line == "gone"));
}
