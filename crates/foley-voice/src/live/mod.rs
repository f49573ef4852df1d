//! Live sources. Each makes one quantum at a time, which all the voices that play it share.

mod jitter;
mod writer;

use std::panic::{AssertUnwindSafe, catch_unwind};

use foley_core::{Frame, Generator, NameHash, QUANTUM, SampleRate, internal::safe_sample, limits};
use foley_dsp::{Plane, Ramp};
use rtrb::Producer;

pub use jitter::jitter_buffer;
pub use writer::{Live, LiveWriter};

/// What a source gave in one quantum. One of a single channel leaves the second plane as it is.
#[derive(Clone, Copy)]
pub struct LiveQuantum {
    /// Its first frame.
    pub frame: Frame,
    /// Its samples.
    pub planes: [Plane; 2],
}

/// A generator, and its latest quantum.
pub struct LiveSource {
    name: NameHash,
    generator: Box<dyn Generator>,
    channels: usize,
    planes: [Plane; 2],
    /// Its fade as it opens, and as it closes.
    gain: Ramp,
    is_over: bool,
    has_panicked: bool,
    /// Where a copy of each quantum goes, for a recording or a replica.
    captures: Vec<Producer<LiveQuantum>>,
}

impl LiveSource {
    /// It fades in over `fade` quanta, since clips may be playing its name already. It is made on the game thread, and
    /// has to be dropped there too.
    pub fn new(name: NameHash, generator: Box<dyn Generator>, fade: u32) -> Box<Self> {
        let mut gain = Ramp::at(0.0);
        gain.go(1.0, fade);
        Box::new(Self {
            name,
            channels: generator.channels().clamp(1, 2),
            generator,
            planes: [[0.0; QUANTUM]; 2],
            gain,
            is_over: false,
            has_panicked: false,
            captures: Vec::new(),
        })
    }

    /// Has it copy each quantum to `ring`. One that does not fit is lost.
    pub fn capture_to(&mut self, ring: Producer<LiveQuantum>) {
        self.captures.push(ring);
    }

    /// One or two.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// The hash of its name.
    pub fn name(&self) -> NameHash {
        self.name
    }

    /// Whether it was closed because its generator panicked.
    pub fn has_panicked(&self) -> bool {
        self.has_panicked
    }

    fn render(&mut self, now: Frame, rate: SampleRate) {
        let (generator, planes) = (&mut self.generator, &mut self.planes);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mut slices = planes.each_mut().map(|plane| &mut plane[..]);
            generator.generate(now, rate, &mut slices[..self.channels]);
            generator.is_over()
        }));
        self.has_panicked = outcome.is_err();
        self.is_over = outcome.unwrap_or(true);
        for sample in self.planes[..self.channels].iter_mut().flatten() {
            *sample = if self.has_panicked { 0.0 } else { safe_sample(*sample) };
        }
        let gain = self.gain.tick();
        self.planes.iter_mut().for_each(|plane| gain.apply(plane));
        self.is_over |= gain.to == 0.0;
        for ring in &mut self.captures {
            let _ = ring.push(LiveQuantum { frame: now, planes: self.planes });
        }
    }
}

/// The audio thread's live sources.
pub struct LiveSources {
    /// By name. Of those with one name the oldest is heard, until it has faded out.
    #[expect(clippy::vec_box, reason = "the boxes come from the game thread, and go back to it")]
    all: Vec<Box<LiveSource>>,
    rate: SampleRate,
}

impl LiveSources {
    /// It has room for [`limits::LIVE_SOURCES`], and must be given no more.
    pub fn new(rate: SampleRate) -> Self {
        Self { all: Vec::with_capacity(limits::LIVE_SOURCES), rate }
    }

    /// Adds a source, which takes over from any other of its name.
    pub fn open(&mut self, source: Box<LiveSource>) {
        self.close(source.name);
        self.all.insert(self.all.partition_point(|it| it.name <= source.name), source);
    }

    /// Fades out the source called `name`, unless it is silent already.
    pub fn close(&mut self, name: NameHash) {
        let quanta = foley_core::internal::declick_quanta(self.rate);
        for source in self.all.iter_mut().filter(|it| it.name == name) {
            source.gain.follow(0.0, quanta);
            source.is_over |= source.planes.iter().flatten().all(|sample| *sample == 0.0);
        }
    }

    /// Makes the quantum that starts at `now`. Sources that were over by the last go to `retire`.
    pub fn render(&mut self, now: Frame, retire: impl FnMut(Box<LiveSource>)) {
        self.all.extract_if(.., |source| source.is_over).for_each(retire);
        let mut before = None;
        for source in &mut self.all {
            // One that waits to take over keeps its start, so that it does not come in with a click.
            if before.replace(source.name) != Some(source.name) {
                source.render(now, self.rate);
            }
        }
    }

    /// This quantum of the source called `name`; no planes if there is none.
    pub fn planes(&self, name: NameHash) -> &[Plane] {
        let source = self.all.get(self.all.partition_point(|it| it.name < name));
        source.filter(|it| it.name == name).map_or(&[], |it| &it.planes[..it.channels])
    }
}
