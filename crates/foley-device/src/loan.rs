//! The renderer while a stream has it, and all that is done in the stream's callback.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::Sender,
    },
    time::{Duration, Instant},
};

use foley_core::{OutputFormat, Render, Seconds};

use crate::stats::Counters;

/// Seconds. The fade of a stream that is closed on purpose, and of the next one.
const FADE: f64 = 0.02;
/// Seconds of sound. The load is told this often.
const WINDOW: f64 = 0.25;

/// How a stream is doing. Only flags and counts, since a dying stream can report errors by the hundred thousand.
#[derive(Default)]
pub(crate) struct Health {
    pub has_failed: AtomicBool,
    /// Set when the system reports an underrun, until the next callback.
    pub ran_dry: AtomicBool,
    pub callbacks: AtomicU64,
    /// The supervisor sets the first. The callback fades out, and sets the second once that has been heard.
    pub is_closing: AtomicBool,
    pub has_drained: AtomicBool,
}

/// The callbacks since the load was last told. Times are in seconds.
#[derive(Default)]
struct Window {
    started: Option<Instant>,
    made: f64,
    spent: f64,
    peak_load: f64,
    most_frames: usize,
}

/// The renderer, lent to a stream. It goes home when the stream is dropped, so no lock is needed.
pub(crate) struct Loan {
    render: Option<Box<dyn Render>>,
    home: Sender<Box<dyn Render>>,
    pub health: Arc<Health>,
    counters: Arc<Counters>,
    format: OutputFormat,
    /// Whether it has yet to ask for real-time priority, and whether its thread has started with that.
    pub wants_priority: bool,
    pub inherits_priority: bool,
    /// Under 1 while it fades.
    pub gain: f32,
    /// The seconds of silence that it has given since it faded out.
    drained: f64,
    /// When the device will have played all that it has been given.
    #[cfg(windows)]
    runs_out_at: Option<Instant>,
    window: Window,
}

impl Loan {
    pub fn new(
        render: Box<dyn Render>,
        home: Sender<Box<dyn Render>>,
        counters: Arc<Counters>,
    ) -> Self {
        Self {
            render: Some(render),
            home,
            health: Arc::default(),
            counters,
            format: OutputFormat::new(Default::default(), 2),
            wants_priority: false,
            inherits_priority: false,
            gain: 1.0,
            drained: 0.0,
            #[cfg(windows)]
            runs_out_at: None,
            window: Window::default(),
        }
    }

    pub fn prepare(&mut self, format: OutputFormat) {
        self.format = format;
        self.render.iter_mut().for_each(|render| render.prepare(format));
    }

    /// One callback, of so many `frames`, whose first is heard after `latency`. `fill` calls [`render`](Self::render).
    pub fn call_back(&mut self, frames: usize, latency: Duration, fill: impl FnOnce(&mut Self)) {
        let (started, Seconds(length)) = (Instant::now(), self.format.rate.seconds(frames as u64));
        self.health.callbacks.fetch_add(1, Relaxed);
        #[cfg(windows)]
        self.look_for_underrun(started, latency.saturating_add(Duration::from_secs_f64(length)));
        if self.health.ran_dry.swap(false, Relaxed) {
            self.counters.underruns.fetch_add(1, Relaxed);
        }
        if self.is_silenced() {
            self.drained += length;
            self.health.has_drained.store(self.drained > latency.as_secs_f64() + length, Relaxed);
        } else if let Some(render) = &mut self.render {
            render.set_latency(Seconds(latency.as_secs_f64()));
        }
        fill(self);
        self.count(started, frames, length);
    }

    /// Windows reports no underruns of an output, so they are told by the clock.
    #[cfg(windows)]
    fn look_for_underrun(&mut self, now: Instant, buffered: Duration) {
        let ran_out_at = std::mem::replace(&mut self.runs_out_at, now.checked_add(buffered));
        self.health.ran_dry.fetch_or(ran_out_at.is_some_and(|time| now > time), Relaxed);
    }

    fn is_silenced(&self) -> bool {
        self.gain == 0.0 && self.health.is_closing.load(Relaxed)
    }

    pub fn render(&mut self, output: &mut [f32]) {
        let (is_closing, channels) =
            (self.health.is_closing.load(Relaxed), self.format.channels.max(1));
        let step = 1.0 / self.format.rate.frames(Seconds(FADE)) as f32;
        // Nothing is rendered past the end of the fade, so the next stream goes on from there.
        let heard =
            if is_closing { (self.gain / step).ceil() as usize * channels } else { usize::MAX };
        let (output, rest) = output.split_at_mut(heard.min(output.len()));
        rest.fill(0.0);
        self.render.iter_mut().for_each(|render| render.render(output));
        if is_closing || self.gain < 1.0 {
            for frame in output.chunks_mut(channels) {
                self.gain = (self.gain + if is_closing { -step } else { step }).clamp(0.0, 1.0);
                frame.iter_mut().for_each(|sample| *sample *= self.gain);
            }
        }
    }

    fn count(&mut self, started: Instant, frames: usize, length: f64) {
        let (window, spent) = (&mut self.window, started.elapsed().as_secs_f64());
        let age = window.started.get_or_insert(started).elapsed().as_secs_f64();
        window.made += length;
        window.spent += spent;
        window.peak_load = window.peak_load.max(spent / length.max(1e-9));
        window.most_frames = window.most_frames.max(frames);
        if window.made < WINDOW {
            return;
        }
        let Window { made, spent, peak_load, most_frames, .. } = std::mem::take(window);
        self.counters.buffer_frames.store(most_frames as u32, Relaxed);
        for (bits, load) in self.counters.loads.iter().zip([spent / made, peak_load]) {
            bits.store((load as f32).to_bits(), Relaxed);
        }
        // A device that never waits, such as ALSA's `null`, would keep a real-time thread's core from all else.
        let is_paced = age > 2.0 * spent && age > made / 4.0;
        let has_inherited = std::mem::take(&mut self.inherits_priority);
        if is_paced && std::mem::take(&mut self.wants_priority) {
            self.counters.is_real_time.store(crate::priority::raise(), Relaxed);
        } else if has_inherited {
            crate::priority::lower();
        }
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.counters.clear();
        let _ = self.render.take().map(|render| self.home.send(render));
    }
}
