//! Traits that the audio thread calls. No method may allocate, free, lock, block or panic, unless it
//! says so.

use std::ops::Range;

use crate::{Block, BusId, Frame, Gain, NameHash, Pitch, SampleRate, Seconds, Stream};

/// The order of the channels of 5.1 and 7.1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChannelOrder {
    /// As [`Speakers`](crate::Speakers) lists them.
    #[default]
    Wav,
    /// The back pair comes before the centre and the low-frequency channel.
    Alsa,
}

/// The layout of an output buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutputFormat {
    /// Frames per second.
    pub rate: SampleRate,
    /// Interleaved samples in a frame; at least one.
    pub channels: usize,
    /// Which speaker each of them is for.
    pub order: ChannelOrder,
}

impl OutputFormat {
    /// A format with `channels` channels.
    pub fn new(rate: SampleRate, channels: usize) -> Self {
        Self { rate, channels: channels.max(1), order: ChannelOrder::Wav }
    }

    /// Sets the order of its channels.
    pub fn ordered(self, order: ChannelOrder) -> Self {
        Self { order, ..self }
    }
}

/// Fills output buffers.
pub trait Render: Send {
    /// Sets the format of the buffers to come. Called between streams; it may allocate.
    fn prepare(&mut self, format: OutputFormat);

    /// Overwrites `output` with the next interleaved frames.
    fn render(&mut self, output: &mut [f32]);

    /// Says how long from now the first frame of the next buffer reaches the speakers. Whoever plays the buffers in
    /// real time calls it on the audio thread, just before rendering one.
    fn set_latency(&mut self, latency: crate::Seconds) {
        let _ = latency;
    }
}

/// Supplies the frames of streamed sounds.
pub trait Sounds {
    /// Says that `frames` will be read soon, and returns whether they can be read now. Frames stay
    /// readable for as long as they are asked for in every quantum.
    fn fetch(&mut self, stream: &Stream, frames: Range<u64>) -> bool;

    /// Copies `channel` from `frame` on. Frames that have not arrived read as silence; an offline
    /// implementation waits for them instead.
    fn read(&mut self, stream: &Stream, channel: usize, frame: u64, output: &mut [f32]);

    /// This quantum of the live source called `name`, in one or two planes. By default, there is no such source.
    fn live(&self, _name: NameHash) -> &[[f32; crate::QUANTUM]] {
        &[]
    }
}

/// Makes samples on the audio thread.
pub trait Generator: Send {
    /// One or two. It is asked once, on the game thread.
    fn channels(&self) -> usize {
        1
    }

    /// Overwrites a plane for each channel with the frames from `first` on. A live source is called once for each
    /// quantum, in order, whether or not anything plays it.
    fn generate(&mut self, first: Frame, rate: SampleRate, planes: &mut [&mut [f32]]);

    /// Whether it has no more to give, so that its source can be closed. By default, it always has.
    fn is_over(&self) -> bool {
        false
    }
}

/// Remembers what containers have played, and picks what they play next.
pub trait Chooser: Send + Sync {
    /// The child that the graph's `choice`-th container plays, given a `draw` from 0 up to 1.
    fn choose(&self, choice: usize, draw: f64) -> usize;
}

/// Where voices write.
pub trait Buses {
    /// The block that this quantum's voices add to; `None` if there is no such bus.
    fn input(&mut self, bus: BusId) -> Option<&mut Block>;

    /// Whether `bus` is `ancestor` or lies under it.
    fn is_within(&self, bus: BusId, ancestor: BusId) -> bool {
        bus == ancestor
    }

    /// Whether `bus`, or any bus above it, is paused.
    fn is_paused(&self, _bus: BusId) -> bool {
        false
    }

    /// The fade of a change to [`is_paused`](Self::is_paused) that takes hold in this quantum.
    fn pause_fade(&self, _bus: BusId) -> Seconds {
        Seconds(0.0)
    }

    /// The pitches of `bus` and of those above it, multiplied.
    fn pitch(&self, _bus: BusId) -> Pitch {
        Pitch(1.0)
    }

    /// The RMS level of the bus with this name, as its meter has it; zero if there is none.
    fn level(&self, _name: NameHash) -> Gain {
        Gain(0.0)
    }

    /// What the bus with this name gave in the quantum before.
    fn output(&self, _name: NameHash) -> Option<&Block> {
        None
    }

    /// The mutes and player's volumes that a send from `from` to `to` would otherwise get around.
    fn bypassed_gain(&self, _from: BusId, _to: BusId) -> Gain {
        Gain(1.0)
    }
}

/// A global parameter in one quantum.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ParameterState {
    /// The smoothed value, which curves and blends read.
    pub value: f32,
    /// The value last set, which switches read.
    pub target: f32,
}

impl ParameterState {
    /// A parameter at `value`, on its way to `target`.
    pub const fn new(value: f32, target: f32) -> Self {
        Self { value, target }
    }
}
