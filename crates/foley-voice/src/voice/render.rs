//! One quantum of one voice.

use foley_core::{Buses, QUANTUM, SampleRate, Sounds, declick_quanta};
use foley_dsp::{Kernels, Plane, Slope, Step};

use super::{Feeds, Pan, Voice};

/// A wait for a stream that is this many ramps long is heard as a gap, even after a seek.
const PATIENCE: u32 = 8;
/// The most source frames that are read ahead, however fast the voice plays.
const LONGEST_READ_AHEAD: i64 = 1 << 17;

/// What all voices render with.
pub(crate) struct Workbench {
    pub kernels: Kernels,
    pub rate: SampleRate,
    pub declick: u32,
    window: Vec<f32>,
    planes: [Plane; 2],
}

impl Workbench {
    pub fn new(kernels: Kernels, rate: SampleRate) -> Self {
        let window = vec![0.0; kernels.window(Step::MAX, u32::MAX, QUANTUM).len];
        Self { kernels, rate, declick: declick_quanta(rate), window, planes: [[0.0; QUANTUM]; 2] }
    }
}

/// What a quantum did to a voice.
#[derive(Clone, Copy, Default)]
pub(super) struct Rendered {
    pub dropped_out: bool,
    /// It has lost its place and its ramp is over.
    pub is_gone: bool,
}

impl Voice {
    #[inline]
    pub(super) fn render(
        &mut self,
        now: u64,
        bench: &mut Workbench,
        sounds: &mut impl Sounds,
        buses: &mut impl Buses,
    ) -> Rendered {
        let clock = now as i64 - self.origin;
        let position = self.playhead.at(clock);
        let (frame, fraction) = ((position >> 32) as i64, position as u32);
        let mut rendered = Rendered::default();
        let mut present = self.claim.granted;
        if present && self.tape.sound.stream().is_some() {
            present = self.is_fed(frame, bench, sounds, &mut rendered);
        }
        if present && self.clean_start == Some(clock) {
            self.presence.go(1.0, 0);
        }
        self.presence.follow(f32::from(u8::from(present)), bench.declick);
        let presence = self.presence.tick();
        if presence.is_silent() {
            self.tones.iter_mut().flatten().for_each(super::Tone::reset);
            rendered.is_gone = !self.claim.granted;
            return rendered;
        }

        self.tape.wind_to(frame);
        let faded;
        let feeds = if presence == Slope::flat(1.0) {
            &self.feeds
        } else {
            faded = self.feeds.scaled(presence);
            &faded
        };
        let channels = self.tape.sound.channels();
        let closed = (self.opens_at - clock).clamp(0, QUANTUM as i64) as usize;
        let is_verbatim = self.step == Step::UNITY && fraction == 0;
        let needs_no_copy = is_verbatim
            && closed == 0
            && !self.is_filtered
            && (channels == 1 || self.pan.fold.is_silent());
        if needs_no_copy && let Some(first) = self.tape.borrow(0, frame, QUANTUM) {
            mix(
                &bench.kernels,
                first,
                self.tape.borrow(1, frame, QUANTUM),
                feeds,
                &self.pan,
                buses,
            );
            return rendered;
        }

        let planes = &mut bench.planes[..channels];
        for (channel, plane) in planes.iter_mut().enumerate() {
            if is_verbatim {
                self.tape.copy(channel, frame, plane, sounds);
            } else {
                let window = bench.kernels.window(self.step, fraction, QUANTUM);
                let start = frame - window.before as i64;
                let source = self.tape.borrow(channel, start, window.len).unwrap_or_else(|| {
                    self.tape.copy(channel, start, &mut bench.window[..window.len], sounds);
                    &bench.window[..window.len]
                });
                bench.kernels.resample(source, fraction, self.step, plane);
            }
            if closed > 0 {
                plane[..closed].fill(0.0);
            }
        }
        if self.is_filtered {
            self.tones.iter_mut().flatten().for_each(|tone| tone.process(planes, bench.rate));
        }
        match planes {
            [left, right] => {
                fold(left, right, self.pan.fold);
                mix(&bench.kernels, left, Some(right), feeds, &self.pan, buses);
            }
            [mono, ..] => mix(&bench.kernels, mono, None, feeds, &self.pan, buses),
            [] => {}
        }
        rendered
    }

    /// Reads ahead, and returns whether enough has arrived to play on and still ramp out in time.
    fn is_fed(
        &mut self,
        frame: i64,
        bench: &Workbench,
        sounds: &mut impl Sounds,
        rendered: &mut Rendered,
    ) -> bool {
        let near =
            bench.kernels.window(self.step, u32::MAX, (bench.declick as usize + 2) * QUANTUM);
        let start = frame - near.before as i64;
        let near_end = start + near.len as i64;
        let is_fed = self.tape.fetch(start..near_end, sounds);
        let half_a_second = (self.step.bits() * u64::from(bench.rate.hertz() / 2)) >> 32;
        self.tape
            .fetch(near_end..near_end + (half_a_second as i64).min(LONGEST_READ_AHEAD), sounds);

        let limit = PATIENCE * bench.declick;
        if is_fed {
            self.starved = 0;
        } else if self.starved < limit {
            self.starved = if self.presence.value() > 0.0 { limit } else { self.starved + 1 };
            rendered.dropped_out = self.starved == limit;
        }
        is_fed
    }
}

fn fold(left: &mut Plane, right: &mut Plane, amount: Slope) {
    if !amount.is_silent() {
        let mut side: Plane = std::array::from_fn(|frame| 0.5 * (left[frame] - right[frame]));
        amount.apply(&mut side);
        for ((left, right), side) in left.iter_mut().zip(right).zip(side) {
            (*left, *right) = (*left - side, *right + side);
        }
    }
}

#[inline]
fn mix(
    kernels: &Kernels,
    first: &[f32],
    second: Option<&[f32]>,
    feeds: &Feeds,
    pan: &Pan,
    buses: &mut impl Buses,
) {
    for feed in feeds.iter().filter(|feed| !feed.gain.is_silent()) {
        let Some(block) = buses.input(feed.bus) else { continue };
        let pairs =
            block.planes_mut().as_chunks_mut().0.iter_mut().zip(pan.gains.as_chunks::<2>().0);
        for ([left, right], gains) in
            pairs.filter(|(_, gains)| !gains.iter().all(|gain| gain.is_silent()))
        {
            let gains = gains.map(|gain| gain * feed.gain);
            match second {
                None => kernels.spread(first, &gains, left, right),
                Some(second) => {
                    kernels.mix(first, gains[0], left);
                    kernels.mix(second, gains[1], right);
                }
            }
        }
    }
}
