//! First-order ambisonic beds, as six virtual speakers that are fixed to the listener's head.

use foley_core::{
    Listener, QUANTUM, Speakers,
    internal::{ListenerExt, SpeakersExt},
};
use foley_dsp::{Kernels, Plane, Ramp, Slope};

use crate::{
    head::dot,
    speakers::{self, PerSpeaker},
};

/// Each way along the listener's three axes: to the right, up and ahead.
pub(crate) const VIRTUAL_SPEAKERS: [[f32; 3]; 6] = [
    [1.0, 0.0, 0.0],
    [-1.0, 0.0, 0.0],
    [0.0, 1.0, 0.0],
    [0.0, -1.0, 0.0],
    [0.0, 0.0, 1.0],
    [0.0, 0.0, -1.0],
];
/// The way in the world that each of AmbiX's Y, Z and X points: left, up and ahead.
const CHANNEL_AXES: [[f64; 3]; 3] = [[-1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, -1.0]];

/// How much of each directional channel lies along each of the listener's axes.
#[derive(Default)]
pub(crate) struct Orientation {
    ramps: [[Ramp; 3]; 3],
    slopes: [[Slope; 3]; 3],
}

impl Orientation {
    /// Moves one quantum. It follows a turn in `ticks` of them.
    pub fn tick(&mut self, listener: &Listener, ticks: u32) {
        for ((ramps, slopes), way) in self.ramps.iter_mut().zip(&mut self.slopes).zip(CHANNEL_AXES)
        {
            for ((ramp, slope), target) in ramps.iter_mut().zip(slopes).zip(listener.relative(way))
            {
                ramp.follow(target, ticks);
                *slope = ramp.tick();
            }
        }
    }

    /// The signals of the virtual speakers, which add up to W.
    pub fn decode(&self, planes: &[Plane], kernels: &Kernels) -> [Plane; 6] {
        let mut decoded = [[0.0; QUANTUM]; 6];
        let Some((w, directional)) = planes.split_first() else { return decoded };
        for (axis, [towards, away]) in decoded.as_chunks_mut().0.iter_mut().enumerate() {
            let mut along = [0.0; QUANTUM];
            for (plane, slopes) in directional.iter().zip(&self.slopes) {
                kernels.mix(plane, slopes[axis], &mut along);
            }
            *towards = std::array::from_fn(|frame| w[frame] / 6.0 + along[frame] / 2.0);
            *away = std::array::from_fn(|frame| w[frame] / 6.0 - along[frame] / 2.0);
        }
        decoded
    }
}

/// The gains from one virtual speaker to the real ones. Over all six, each real speaker gets a microphone that points
/// its way, and a sound has the power that it would have if it were panned.
pub(crate) fn to_speakers(from: [f32; 3], speakers: Speakers) -> PerSpeaker {
    let focus: f32 = match speakers.overhead() {
        _ if speakers == Speakers::Stereo => 1.0,
        None => std::f32::consts::SQRT_2,
        Some(_) => 3f32.sqrt(),
    };
    // With the centre, the front would be louder than the back.
    let way = |channel| speakers::direction(speakers, channel).filter(|[side, ..]| *side != 0.0);
    let used = (0..speakers.channels()).filter_map(way).count();
    let level = 1.0 / (used as f32 * (1.0 + focus * focus / 3.0)).sqrt();
    std::array::from_fn(|channel| {
        way(channel).map_or(0.0, |to| level * (1.0 + focus * dot(from, to)))
    })
}
