//! One quantum of one voice.

use foley_core::{Buses, QUANTUM, SampleRate, Samples, Sounds, declick_quanta};
use foley_dsp::{Kernels, Plane, Slope, Step};

use super::{Voice, reader::Reader};

/// A wait for a stream that is this many ramps long is heard as a gap, even after a seek.
const PATIENCE: u32 = 8;
/// The most source frames that are read ahead, however fast the voice plays.
const LONGEST_READ_AHEAD: i64 = 1 << 17;

/// What all voices render with.
pub(crate) struct Workbench {
    pub kernels: Kernels,
    pub rate: SampleRate,
    pub declick: u32,
    pub(super) reader: Reader,
    planes: Box<Aligned>,
}

#[repr(align(64))]
struct Aligned([Plane; 2]);

impl Workbench {
    pub fn new(kernels: Kernels, rate: SampleRate) -> Self {
        let reader = Reader::new(kernels);
        Self {
            kernels,
            rate,
            declick: declick_quanta(rate),
            reader,
            planes: Box::new(Aligned([[0.0; QUANTUM]; 2])),
        }
    }
}

/// Where a voice stands in one quantum.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    frame: i64,
    fraction: u32,
    /// The frames at the start that must be silent.
    closed: usize,
    pub presence: Slope,
    pub dropped_out: bool,
    /// It has lost its place and its ramp is over.
    pub is_gone: bool,
}

impl Voice {
    #[inline]
    pub(super) fn cue(
        &mut self,
        cue: &mut Mark,
        now: u64,
        bench: &Workbench,
        sounds: &mut impl Sounds,
    ) {
        let clock = now as i64 - self.origin;
        let position = self.playhead.at(clock);
        let closed = (self.opens_at - clock).clamp(0, QUANTUM as i64) as usize;
        (cue.frame, cue.fraction, cue.closed) = ((position >> 32) as i64, position as u32, closed);
        let mut present = self.claim.granted;
        if present && self.tape.sound.stream().is_some() {
            present = self.is_fed(cue.frame, bench, sounds, cue);
        }
        if present && self.clean_start == Some(clock) {
            self.presence.go(1.0, 0);
        }
        self.presence.follow(f32::from(u8::from(present)), bench.declick);
        cue.presence = self.presence.tick();
        if cue.presence.is_silent() {
            self.tones.iter_mut().flatten().for_each(super::Tone::reset);
            cue.is_gone = !self.claim.granted;
        }
        self.tape.wind_to(cue.frame);
    }

    #[inline]
    fn is_verbatim(&self, cue: &Mark) -> bool {
        self.step == Step::UNITY && cue.fraction == 0
    }

    /// Reads and mixes a voice that has no filter.
    #[inline]
    pub(super) fn render(
        &self,
        cue: &Mark,
        bench: &mut Workbench,
        sounds: &mut impl Sounds,
        buses: &mut impl Buses,
    ) {
        let channels = self.tape.sound.channels();
        if self.is_verbatim(cue) && cue.closed == 0 && (channels == 1 || self.pan.fold.is_silent())
        {
            let floats = |channel| match self.tape.borrow(channel, cue.frame, QUANTUM)? {
                Samples::Float(samples) => Some(samples),
                Samples::Short(_) => None,
            };
            if let Some(first) = floats(0) {
                return self.mix(first, floats(1), cue.presence, &bench.kernels, buses);
            }
        }
        let planes = &mut bench.planes.0[..channels];
        let lanes = self.read(cue, planes, &mut bench.reader, sounds);
        self.mix_planes(&planes[..lanes], cue.presence, &bench.kernels, buses);
    }

    /// Fills a plane for each channel. Returns how many hold the result: one, once stereo is folded to a point.
    #[inline]
    pub(super) fn read(
        &self,
        cue: &Mark,
        planes: &mut [Plane],
        reader: &mut Reader,
        sounds: &mut impl Sounds,
    ) -> usize {
        let is_a_point = self.pan.fold == Slope::flat(1.0);
        let path = (cue.frame, cue.fraction, self.step);
        // Resampling is linear, so what will be folded to a point is folded first, for half the work.
        if is_a_point && planes.len() == 2 && !self.is_verbatim(cue) {
            reader.resample_folded(&self.tape, path, &mut planes[0], sounds);
            planes[0][..cue.closed].fill(0.0);
            return 1;
        }
        for (channel, plane) in planes.iter_mut().enumerate() {
            if !self.is_verbatim(cue) {
                reader.resample(&self.tape, channel, path, plane, sounds);
            } else if let Some(Samples::Short(samples)) =
                self.tape.borrow(channel, cue.frame, QUANTUM)
            {
                reader.kernels.widen(samples, plane);
            } else {
                self.tape.copy(channel, cue.frame, plane, sounds);
            }
            if cue.closed > 0 {
                plane[..cue.closed].fill(0.0);
            }
        }
        match planes {
            [left, right] if is_a_point => {
                left.iter_mut().zip(right).for_each(|(left, right)| *left = 0.5 * (*left + *right));
                1
            }
            [left, right] => {
                fold(left, right, self.pan.fold);
                2
            }
            _ => 1,
        }
    }

    #[inline]
    pub(super) fn mix_planes(
        &self,
        planes: &[Plane],
        presence: Slope,
        kernels: &Kernels,
        buses: &mut impl Buses,
    ) {
        if let [first, rest @ ..] = planes {
            self.mix(first, rest.first().map(|second| &second[..]), presence, kernels, buses);
        }
    }

    #[inline]
    fn mix(
        &self,
        first: &[f32],
        second: Option<&[f32]>,
        presence: Slope,
        kernels: &Kernels,
        buses: &mut impl Buses,
    ) {
        let own = self.gain * presence;
        for feed in self.feeds.iter().filter(|feed| !(feed.gain * own).is_silent()) {
            let (Some(block), gain) = (buses.input(feed.bus), feed.gain * own) else {
                continue;
            };
            for ([left, right], pan) in block
                .planes_mut()
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(self.pan.gains.as_chunks::<2>().0)
            {
                let gains = [pan[0] * gain, pan[1] * gain];
                match second {
                    _ if pan[0].is_silent() && pan[1].is_silent() => {}
                    None => kernels.spread(first, &gains, left, right),
                    Some(second) => {
                        kernels.mix(first, gains[0], left);
                        kernels.mix(second, gains[1], right);
                    }
                }
            }
        }
    }

    /// Reads ahead, and returns whether enough has arrived to play on and still ramp out in time.
    fn is_fed(
        &mut self,
        frame: i64,
        bench: &Workbench,
        sounds: &mut impl Sounds,
        cue: &mut Mark,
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
            cue.dropped_out = self.starved == limit;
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
