//! The jitter buffer: it turns pushes that come unevenly, by another clock, into an even stream at the engine's rate.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use foley_core::{
    Frame, Generator, QUANTUM, Refusal, SampleRate, Seconds, internal::declick_quanta,
};
use foley_dsp::{Kernels, Ramp, Step};
use rtrb::{Consumer, RingBuffer};

use super::{Live, LiveWriter};

/// What the ring holds beyond the latency.
const HEADROOM: Seconds = Seconds(4.0);
/// The seconds over which the fill is averaged, so that single packets do not bend the pitch.
const AVERAGING: f64 = 2.0;
/// The seconds in which an error in the fill would be made up, at the speed that it calls for. Four times the
/// averaging is the least that does not overshoot. A drift of 200 ppm then leaves an error of 1.6 ms.
const CATCH_UP: f64 = 4.0 * AVERAGING;
/// The most that the speed is changed by: under nine cents.
const MOST_CORRECTION: f64 = 0.005;
/// A fill that is this many seconds over the latency is not drift, but a stall or a game that pushes ahead.
const BACKLOG: f64 = 0.2;

#[derive(Clone, Copy)]
enum Phase {
    /// It waits for the latency to build up, and has had something for this many quanta.
    Filling(u32),
    Playing,
    /// It is about to run dry, or to skip.
    FadingOut,
}

struct JitterBuffer {
    samples: Consumer<f32>,
    format: Live,
    gaps: Arc<AtomicU64>,
    kernels: Kernels,
    /// Source frames for each of the engine's, were the clocks alike.
    ratio: f64,
    /// Each channel from `history` frames before the playhead. Never grows past its first capacity.
    windows: Vec<Vec<f32>>,
    history: usize,
    fraction: u32,
    phase: Phase,
    gain: Ramp,
    /// The seconds in hand, averaged.
    fill: f64,
    /// The quanta in a fade.
    fade: u32,
    /// While it fades out: how many of the frames that wait came before the gap.
    before_gap: usize,
}

/// The two ends of a source that is pushed to, for an engine that mixes at `rate`.
pub fn jitter_buffer(
    format: Live,
    rate: SampleRate,
    kernels: Kernels,
) -> Result<(LiveWriter, Box<dyn Generator>), Refusal> {
    format.is_valid().then_some(()).ok_or(Refusal::InvalidNumber)?;
    // With less in hand than this, it would have to fade out as soon as it had faded in.
    let fade = declick_quanta(rate);
    let least = rate.seconds(2 * u64::from(fade + 1) * QUANTUM as u64);
    let format = format.latency(Seconds(format.latency.0.max(least.0)));
    let frames = format.rate.frames(Seconds(format.latency.0 + HEADROOM.0)) as usize;
    let (writer, samples) = RingBuffer::new(frames * format.channels);
    let ratio = f64::from(format.rate.hertz()) / f64::from(rate.hertz());
    let widest =
        kernels.window(Step::from_ratio(ratio * (1.0 + MOST_CORRECTION)), u32::MAX, QUANTUM);
    let window = || {
        let mut window = Vec::with_capacity(widest.before + widest.len);
        window.resize(widest.before, 0.0);
        window
    };
    let gaps = Arc::<AtomicU64>::default();
    let buffer = JitterBuffer {
        samples,
        format,
        gaps: gaps.clone(),
        kernels,
        ratio,
        windows: (0..format.channels).map(|_| window()).collect(),
        history: widest.before,
        fraction: 0,
        phase: Phase::Filling(0),
        gain: Ramp::at(0.0),
        fill: 0.0,
        fade,
        before_gap: 0,
    };
    Ok((LiveWriter { samples: writer.into(), format, gaps }, Box::new(buffer)))
}

impl JitterBuffer {
    fn waiting_frames(&self) -> usize {
        self.samples.slots() / self.format.channels
    }

    fn waiting_seconds(&self) -> f64 {
        self.format.rate.seconds(self.waiting_frames() as u64).0
    }

    /// Whether there is enough for one more quantum, and for a fade after that.
    fn can_play(&self) -> bool {
        let quanta = f64::from(self.fade + 1) * QUANTUM as f64;
        self.waiting_frames() > (quanta * self.ratio * (1.0 + MOST_CORRECTION)) as usize + 1
    }

    fn has_backlog(&self) -> bool {
        self.waiting_seconds() > self.format.latency.0 + BACKLOG
    }

    fn skip(&mut self, frames: usize) {
        if let Ok(chunk) = self.samples.read_chunk(frames * self.format.channels) {
            chunk.commit_all();
        }
    }

    fn next_phase(&mut self, rate: SampleRate) -> Phase {
        let (latency, waiting) = (self.format.latency, self.waiting_frames());
        let has_to_skip = self.format.is_voice && self.has_backlog();
        match self.phase {
            Phase::Filling(_) if waiting == 0 => Phase::Filling(0),
            // A burst that is shorter than the latency plays too, once it has waited that long.
            Phase::Filling(quanta)
                if self.waiting_seconds() < latency.0
                    && u64::from(quanta) * (QUANTUM as u64) < rate.frames(latency) =>
            {
                Phase::Filling(quanta + 1)
            }
            Phase::Filling(_) if !self.can_play() => {
                self.skip(waiting);
                Phase::Filling(0)
            }
            Phase::Filling(_) => {
                if has_to_skip {
                    self.skip(waiting - self.format.rate.frames(latency) as usize);
                }
                self.fill = latency.0;
                self.gain.go(1.0, self.fade);
                Phase::Playing
            }
            Phase::Playing if has_to_skip || !self.can_play() => {
                self.gaps.fetch_add(1, Relaxed);
                self.gain.go(0.0, self.fade);
                self.before_gap = if has_to_skip { 0 } else { waiting };
                Phase::FadingOut
            }
            Phase::FadingOut if !self.gain.is_moving() => {
                // What comes after a gap need not join up with what came before, so none of that is kept.
                self.skip(self.before_gap);
                for window in &mut self.windows {
                    window.clear();
                    window.resize(self.history, 0.0);
                }
                Phase::Filling(0)
            }
            phase => phase,
        }
    }

    /// It plays a little faster while it has too much in hand, and slower while it has too little.
    fn step(&mut self, rate: SampleRate) -> Step {
        let latency = self.format.latency.0;
        let fill = if self.has_backlog() { latency } else { self.waiting_seconds() };
        self.fill += (fill - self.fill) * rate.seconds(QUANTUM as u64).0 / AVERAGING;
        let correction =
            ((self.fill - latency) / CATCH_UP).clamp(-MOST_CORRECTION, MOST_CORRECTION);
        Step::from_ratio(self.ratio * (1.0 + correction))
    }
}

impl Generator for JitterBuffer {
    fn channels(&self) -> usize {
        self.format.channels
    }

    fn generate(&mut self, _: Frame, rate: SampleRate, planes: &mut [&mut [f32]]) {
        self.phase = self.next_phase(rate);
        if let Phase::Filling(_) = self.phase {
            return planes.iter_mut().for_each(|plane| plane.fill(0.0));
        }
        let (step, gain) = (self.step(rate), self.gain.tick());
        let needed = self.kernels.window(step, self.fraction, QUANTUM);
        let start = self.history - needed.before;
        while self.windows[0].len() < start + needed.len {
            // The writer adds whole frames, so either every channel has a sample or none has.
            let has_frame = !self.samples.is_empty();
            self.before_gap = self.before_gap.saturating_sub(1);
            for window in &mut self.windows {
                window.push(if has_frame { self.samples.pop().unwrap_or(0.0) } else { 0.0 });
            }
        }
        let end = u64::from(self.fraction) + step.bits() * QUANTUM as u64;
        for (window, plane) in self.windows.iter_mut().zip(planes) {
            self.kernels.resample(&window[start..], self.fraction, step, plane);
            gain.apply(plane);
            window.drain(..window.len().min((end >> 32) as usize));
        }
        self.fraction = end as u32;
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Filling(_)) && self.samples.is_abandoned() && !self.can_play()
    }
}
