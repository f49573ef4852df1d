//! A walk through a forest of 100,000 birds, of which only the nearest cost anything.
//!
//! `cargo run --release --example forest [OUT.wav]`

use std::time::{Duration, Instant};

use foley::{Emit, Engine, Listener, Position};
use foley_examples::{FRAME_RATE, Outcome, Sink};

const BIRDS: u32 = 100_000;
const SECONDS: u32 = 20;
const METRES_A_SECOND: f64 = 4.0;

/// A wall of rock runs along the left of the path for the second half of the walk.
fn cliff(ears: Position, bird: Position) -> f32 {
    f32::from(ears.0[2] < -40.0 && bird.0[0] < -2.0)
}

fn walk(audio: &mut Engine, sink: &mut Sink) -> Outcome {
    let bird = audio.load("bird")?;
    let started = Instant::now();
    for index in 0..BIRDS {
        // Irrational strides scatter them evenly over two kilometres by two.
        let [x, z, y] = [0.754_877_666, 0.569_840_291, 0.414_213_562]
            .map(|stride| (f64::from(index) * stride).fract());
        audio.add_emitter(
            Emit::from(bird)
                .position([2000.0 * (x - 0.5), 2.0 + 8.0 * y, 2000.0 * (z - 0.5)])
                .acoustic(true),
        )?;
    }
    println!("{BIRDS} birds added in {:.0?}", started.elapsed());

    let mut updating = Duration::ZERO;
    for frame in 1..=SECONDS * FRAME_RATE {
        let walked = METRES_A_SECOND * f64::from(frame) / f64::from(FRAME_RATE);
        audio.set_listener(Listener::at([0.0, 1.7, -walked]))?;
        let started = Instant::now();
        audio.update_with(&mut cliff);
        updating += started.elapsed();
        sink.end_frame(audio);
        if frame % (2 * FRAME_RATE) == 0 {
            let (live, cost) =
                (audio.live_emitters().count(), std::mem::take(&mut updating) / (2 * FRAME_RATE));
            println!(
                "{walked:3.0} m: {live} birds live, {} voices, {cost:.0?} an update",
                audio.stats().real_voices
            );
        }
    }
    Ok(())
}

fn main() -> Outcome {
    foley_examples::run(walk)
}

#[test]
fn birds_are_heard_all_the_way_and_the_cliff_dulls_the_left() {
    use foley_tests::{
        digests::{Rendered, assert_as_released},
        measure::rms,
        signal::side,
    };

    let (mut audio, mut sink) = Sink::start(false).unwrap();
    audio.set_tracing(true);
    walk(&mut audio, &mut sink).unwrap();
    assert_as_released([Rendered::new("forest", sink.samples(), audio.take_trace())]);
    assert_eq!(audio.live_emitters().count(), 64);
    assert!(sink.samples().chunks(4 * 48_000).all(|seconds| rms(seconds) > 1e-3));
    let balance = |stereo: &[f32]| rms(&side(stereo, 0)) / rms(&side(stereo, 1));
    let (open, beside_cliff) = sink.samples().split_at(sink.samples().len() / 2);
    assert!(
        balance(beside_cliff) < 0.8 * balance(open),
        "{} {}",
        balance(beside_cliff),
        balance(open)
    );
}
