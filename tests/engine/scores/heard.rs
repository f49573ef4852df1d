//! The clock of what is at the speakers.

use std::{
    io::Read,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use foley::{Frame, Play, Render, SampleRate, Seconds};
use foley_tests::{
    programs::floats,
    pulse::{Pulse, Running, wait_until},
    signal::frame,
    studio::{Studio, Take},
};

use crate::device::{IS_GAME, start_game};

#[test]
fn with_no_timestamps_it_is_the_frames_that_have_been_rendered() {
    let mut take = Studio::plain().start();
    take.left(0.01);
    assert_eq!((take.engine.heard(), take.engine.output_latency()), (Frame(480), None));
}

#[test]
fn it_lags_by_the_latency_never_goes_back_and_never_passes_what_has_been_rendered() {
    let mut take = Take::new(Studio::plain().builder().manual().unwrap());
    take.left(100.0);
    let (before, started) = (take.engine.heard(), Instant::now());
    take.renderer.set_latency(Seconds(0.05));
    take.left(0.2);
    crate::assert_near(take.engine.output_latency().unwrap().0, 0.05, 0.003);
    let mut latest = before;
    while latest.0 < frame(100.2) as u64 {
        let heard = take.engine.heard();
        let most = frame(100.0 + (started.elapsed().as_secs_f64() - 0.05).max(0.0)) + 1;
        assert!(heard >= latest && heard.0 <= most as u64, "{heard:?} after {latest:?}");
        latest = heard;
    }
    std::thread::sleep(Duration::from_millis(20));
    assert_eq!(take.engine.heard().0, frame(100.2) as u64);
}

const RAMP: usize = 1 << 20;

/// Plays a ramp whose level is its frame, and listens to the sink. As each block comes from there, it compares the
/// block's last frame with the clock. It prints the errors' median and their spread, in seconds.
fn be_listening_game() {
    let ramp = (0..RAMP).map(|at| at as f32 / (2 * RAMP) as f32).collect();
    let mut engine =
        Studio::plain().sound("ramp", ramp).builder().rate(SampleRate::default()).start().unwrap();
    wait_until("the device has reported", || engine.output_latency().is_some());
    let mut recorder = Command::new("parec");
    recorder.args([
        "-d",
        "out.monitor",
        "--format=float32le",
        "--rate=48000",
        "--channels=1",
        "--latency-msec=2",
    ]);
    let mut recorder = Running(recorder.stdout(Stdio::piped()).spawn().unwrap());
    let (start, mut sink) = (Frame(engine.now().0 + 48_000), recorder.0.stdout.take().unwrap());
    engine.at(start, |engine| engine.play(Play::new("ramp"))).unwrap();
    let (mut errors, mut latest, mut block) = (Vec::new(), Frame(0), [0; 4 * 48]);
    while errors.len() < 4000 {
        sink.read_exact(&mut block).unwrap();
        let (heard, level) = (engine.heard(), floats(&block)[47]);
        assert!(heard >= latest);
        latest = heard;
        if level > 0.0 {
            errors.push(
                (heard.0 as f64 - start.0 as f64 - f64::from(level) * (2 * RAMP) as f64) / 48_000.0,
            );
        }
        engine.update();
    }
    errors.sort_by(f64::total_cmp);
    eprintln!(
        "{} {} {}",
        errors[2000],
        errors[3600] - errors[400],
        engine.output_latency().unwrap().0
    );
}

#[test]
fn through_pulseaudio_it_is_the_frame_that_the_sink_plays() {
    if std::env::var_os(IS_GAME).is_some() {
        return be_listening_game();
    } else if Pulse::is_unavailable(cfg!(feature = "device")) {
        return;
    }
    let mut pulse = Pulse::unplugged();
    pulse.plug_in();
    let (_game, mut said) = start_game(&pulse);
    let line = said.next().unwrap();
    let figures = Vec::from_iter(line.split(' ').map(|it| it.parse::<f64>().expect(&line)));
    println!("error, spread and latency in seconds: {line}");
    assert!(figures[0].abs() < 0.01 && figures[1] < 0.015 && figures[2] > 0.015, "{line}");
}
