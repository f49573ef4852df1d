//! Reading a tone, a noise or a live source in place of a sound.

use foley_core::{Frame, Generator, QUANTUM, Sound, Sounds, internal::graph::Generated};

/// The frames over which it fades at each end, since it would start and stop in the middle of a wave.
const EDGE: i64 = QUANTUM as i64;

/// Fills `output` from the voice's `frame` on. It is silent before frame 0 and from `length`. A live source gives
/// its present quantum, whatever the frame.
pub(super) fn read(
    source: Generated,
    (sound, length): (&Sound, Option<i64>),
    (channel, frame): (usize, i64),
    output: &mut [f32],
    sounds: &impl Sounds,
) {
    match source {
        Generated::Signal(mut signal) => {
            let early = usize::try_from(-frame).unwrap_or(0).min(output.len());
            let first = Frame(frame.max(0) as u64);
            signal.generate(first, sound.rate(), &mut [&mut output[early..]]);
        }
        Generated::Live(name) => match sounds.live(name) {
            [left, right] if sound.channels() == 1 => {
                let means = left.iter().zip(right).map(|(left, right)| 0.5 * (left + right));
                output.iter_mut().zip(means).for_each(|(sample, mean)| *sample = mean);
            }
            planes => {
                let plane = planes.get(channel).or(planes.first()).into_iter().flatten();
                output.iter_mut().zip(plane).for_each(|(sample, live)| *sample = *live);
            }
        },
    }
    let length = length.unwrap_or(i64::MAX);
    if frame < EDGE || frame + output.len() as i64 > length - EDGE {
        for (frame, sample) in (frame..).zip(output) {
            let inside =
                frame.min(length.saturating_sub(frame)).clamp(0, EDGE) as f32 / EDGE as f32;
            *sample *= inside * inside * (3.0 - 2.0 * inside);
        }
    }
}
