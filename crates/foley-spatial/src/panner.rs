//! The panner: it keeps each sounding signal's gains, moves them smoothly, and mixes with them.

use std::{ops::Range, sync::Arc};

use foley_core::{
    Buses, Listener, Listening, SampleRate, Speakers,
    definition::Settings,
    internal::{
        Bearing, FLAT_CHANNELS, Layout, MOST_CHANNELS, Panner, PannerFeed, PannerKey, SpeakersExt,
        declick_quanta,
    },
    limits,
};
use foley_dsp::{Kernels, Plane, Slope, internal::KernelsExt};
use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use crate::{
    Head,
    ambisonics::Orientation,
    ears::AllEars,
    gains::{self, Gains, Output},
    speakers::PerSpeaker,
};

/// One channel's gains at the start of this quantum, at its end, and where they are heading.
#[derive(Clone, Copy, Default)]
struct Channel {
    from: Gains,
    to: Gains,
    target: Gains,
}

/// What most signals need comes first, so the rest stays out of the cache.
#[repr(C)]
struct Signal {
    aimed_in: u64,
    /// Which of the panner's ways of listening its targets are for.
    listening: u32,
    ticks_left: u32,
    is_at_rest: bool,
    layout: Layout,
    bearing: Bearing,
    channels: [Channel; FLAT_CHANNELS],
}

/// Places signals on speakers, on headphones or in mono. It never allocates or frees.
pub struct SpatialPanner {
    kernels: Kernels,
    speakers: Speakers,
    /// From −1 for a speaker on the left to 1 for one on the right.
    sides: PerSpeaker,
    declick: u32,
    listening: Listening,
    /// Counts the changes to `listening`.
    changes: u32,
    head: Option<Arc<Head>>,
    signals: SlotMap<DefaultKey, Signal>,
    capacity: usize,
    ears: AllEars,
    orientation: Orientation,
    quantum: u64,
}

impl SpatialPanner {
    /// It has room for the voices of `settings`, and for those that ramp out or ring on beside them. It is on speakers.
    pub fn new(settings: &Settings, rate: SampleRate, kernels: Kernels) -> Self {
        let (speakers, voices) = (settings.speakers, settings.max_voices as usize);
        let capacity = 2 * voices + 1024;
        Self {
            kernels,
            speakers,
            sides: std::array::from_fn(|channel| {
                speakers.direction(channel).map_or(0.0, |[side, _]| side)
            }),
            declick: declick_quanta(rate),
            listening: Listening::Speakers,
            changes: 0,
            head: None,
            signals: SlotMap::with_capacity(capacity),
            capacity,
            ears: AllEars::new(limits::BUSES, kernels),
            orientation: Orientation::default(),
            quantum: 0,
        }
    }

    /// Something else must hold `head`, so that it is never freed here. Sounds that go through another jump to it.
    pub fn set_head(&mut self, head: Arc<Head>) {
        if self.head.replace(head.clone()).is_some_and(|old| !Arc::ptr_eq(&old, &head)) {
            self.signals.clear();
            self.ears.clear();
        }
    }

    /// Until it has a head, headphones are speakers.
    pub fn set_listening(&mut self, listening: Listening) {
        self.listening = listening;
        self.changes = self.changes.wrapping_add(1);
    }

    #[cold]
    #[inline(never)]
    fn open(
        &mut self,
        layout: Layout,
        bearing: &Bearing,
        before: Option<[f32; FLAT_CHANNELS]>,
    ) -> Option<DefaultKey> {
        let mut signal = Signal {
            aimed_in: self.quantum,
            listening: self.changes,
            ticks_left: 0,
            is_at_rest: false,
            layout,
            bearing: *bearing,
            channels: Default::default(),
        };
        signal.retarget(output(self.speakers, self.listening, &self.head));
        signal.channels.iter_mut().for_each(|channel| channel.to = channel.target);
        if let Some(before) = before {
            let mut plain = Gains { on_speakers: 1.0, ..Gains::default() };
            plain.speakers[..FLAT_CHANNELS].copy_from_slice(&before);
            let is_to_the_head = signal.channels[0].target.on_speakers == 0.0;
            signal.ticks_left = self.declick * if is_to_the_head { SWITCH_DECLICKS } else { 1 };
            signal.channels[0].to = plain;
        }
        (self.signals.len() < self.capacity).then(|| self.signals.insert(signal))
    }
}

/// A change of listening takes this many of the shortest ramps.
const SWITCH_DECLICKS: u32 = 4;

fn output(speakers: Speakers, listening: Listening, head: &Option<Arc<Head>>) -> Output<'_> {
    let head = head.as_deref().filter(|_| listening == Listening::Headphones);
    Output { speakers, head, is_mono: listening == Listening::Mono }
}

impl Signal {
    #[inline]
    fn retarget(&mut self, output: Output<'_>) {
        if self.layout == Layout::Plain {
            self.channels[0].target = output.plain(&self.bearing);
            return;
        }
        for (index, channel) in self.channels[..gains::count(self.layout)].iter_mut().enumerate() {
            channel.target = output.bed(self.layout, index, &self.bearing);
        }
    }

    #[inline]
    fn tick(&mut self) {
        if self.is_at_rest && self.ticks_left == 0 {
            return;
        }
        for channel in &mut self.channels[..gains::count(self.layout)] {
            channel.from = channel.to;
            match self.ticks_left {
                0 | 1 => channel.to = channel.target,
                left => channel.to.approach(&channel.target, 1.0 / left as f32),
            }
        }
        self.is_at_rest = self.ticks_left == 0;
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }
}

impl Panner for SpatialPanner {
    fn begin(&mut self, listener: &Listener) {
        if !self.signals.is_empty() {
            self.signals.retain(|_, signal| signal.aimed_in == self.quantum);
        }
        self.quantum += 1;
        self.orientation.tick(listener, if self.signals.is_empty() { 0 } else { 2 * self.declick });
    }

    fn aim(
        &mut self,
        key: &mut PannerKey,
        layout: Layout,
        bearing: &Bearing,
        before: Option<[f32; FLAT_CHANNELS]>,
    ) {
        if !self.signals.contains_key(KeyData::from_ffi(key.0).into()) {
            *key =
                PannerKey(self.open(layout, bearing, before).unwrap_or_default().data().as_ffi());
        }
        let Some(signal) = self.signals.get_mut(KeyData::from_ffi(key.0).into()) else { return };
        let has_switched = std::mem::replace(&mut signal.listening, self.changes) != self.changes;
        if has_switched || signal.bearing != *bearing {
            signal.bearing = *bearing;
            signal.retarget(output(self.speakers, self.listening, &self.head));
            let ticks = self.declick * if has_switched { SWITCH_DECLICKS } else { 1 };
            signal.ticks_left = signal.ticks_left.max(ticks);
        }
        signal.aimed_in = self.quantum;
        signal.tick();
    }

    fn add(&mut self, key: PannerKey, planes: &[Plane], feed: PannerFeed, buses: &mut dyn Buses) {
        let Some(signal) = self.signals.get(KeyData::from_ffi(key.0).into()) else { return };
        let mut mixer =
            Mixer { kernels: &self.kernels, sides: &self.sides, ears: &mut self.ears, feed, buses };
        match (signal.layout, planes) {
            (Layout::Plain, [mono]) => mixer.add([mono; 2], &signal.channels[0]),
            (Layout::Plain, [left, right, ..]) => mixer.add([left, right], &signal.channels[0]),
            (Layout::Ambisonic, _) => {
                mixer.add_each(&self.orientation.decode(planes, &self.kernels), &signal.channels)
            }
            (Layout::Plain | Layout::Bed(_), _) => mixer.add_each(planes, &signal.channels),
        }
    }

    fn finish(&mut self, slots: Range<usize>, buses: &mut dyn Buses) {
        if let Some(head) = &self.head {
            self.ears.finish(slots, head, buses);
        }
    }
}

/// Adds signals to one bus.
struct Mixer<'a> {
    kernels: &'a Kernels,
    sides: &'a PerSpeaker,
    ears: &'a mut AllEars,
    feed: PannerFeed,
    buses: &'a mut dyn Buses,
}

impl Mixer<'_> {
    fn add_each(&mut self, planes: &[Plane], channels: &[Channel]) {
        planes.iter().zip(channels).for_each(|(plane, channel)| self.add([plane; 2], channel));
    }

    /// The first signal is for the left ear and the speakers on the left, and the second for the right.
    #[inline]
    fn add(&mut self, signals: [&Plane; 2], Channel { from, to, .. }: &Channel) {
        let gain = Slope::new(self.feed.gain[0], self.feed.gain[1]);
        // A send is for a reverb, which has no use for the head.
        let mut share = if self.feed.is_direct {
            Slope::new(from.on_speakers, to.on_speakers)
        } else {
            Slope::flat(1.0)
        };
        if share != Slope::flat(1.0)
            && !self.ears.add(self.feed.bus, signals, [&from.ears, &to.ears], gain)
        {
            share = Slope::flat(1.0);
        }
        if share.is_silent() {
            return;
        }
        let (Some(block), gain) = (self.buses.input(self.feed.bus), gain * share) else { return };
        let mut gains: [Slope; MOST_CHANNELS] =
            std::array::from_fn(|channel| Slope::new(from.speakers[channel], to.speakers[channel]));
        if let Some(channel) = block.speakers().subwoofer().filter(|_| self.feed.is_direct) {
            gains[channel] =
                Slope::new(gains[channel].from + from.subwoofer, gains[channel].to + to.subwoofer);
        }
        let pairs = block.planes_mut().as_chunks_mut().0.iter_mut().zip(gains.as_chunks::<2>().0);
        for (([left, right], gains), sides) in pairs.zip(self.sides.as_chunks::<2>().0) {
            let gains = gains.map(|own| own * gain);
            if gains[0].is_silent() && gains[1].is_silent() {
                continue;
            } else if std::ptr::eq(signals[0], signals[1]) {
                self.kernels.spread(signals[0], &gains, left, right);
            } else if sides[0] == 0.0 {
                let halves = gains.map(|gain| gain * Slope::flat(0.5));
                signals
                    .iter()
                    .for_each(|signal| self.kernels.spread(*signal, &halves, left, right));
            } else {
                self.kernels.mix(signals[0], gains[0], left);
                self.kernels.mix(signals[1], gains[1], right);
            }
        }
    }
}
