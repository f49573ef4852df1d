//! One bus on the audio thread.

use foley_core::{Block, BusId, NameHash, QUANTUM, SampleRate, Seconds, Speakers};
use foley_dsp::{Kernels, Ramp, Slope, peak};

use crate::{
    insert::{Insert, is_sane, longest_silence},
    knob::{FADER, Knob, Override},
    meter::Ballistics,
    place::Placer,
};

/// −100 dBFS. A tail that has fallen under this is over.
pub(crate) const SILENCE: f32 = 1e-5;

/// What a side-chain hears of a bus that is not there.
pub(crate) const SILENT: &Block = &Block::new(Speakers::Stereo);

/// A way out of a bus: to its parent, or a send.
pub(crate) struct Outlet {
    pub to: BusId,
    /// A send's level knob. The way to the parent has none.
    pub knob: Option<usize>,
    pub pre_fader: bool,
    /// What solos, mutes and the player's volumes leave of it.
    pub gate: Ramp,
    /// The gain that the last quantum ended on.
    pub last_gain: Option<f32>,
}

impl Outlet {
    pub fn new(to: BusId, knob: Option<usize>, pre_fader: bool) -> Self {
        Self { to, knob, pre_fader, gate: Ramp::at(1.0), last_gain: None }
    }
}

/// A block that is cleared only when something is about to be added to it.
pub(crate) struct Inbox {
    block: Block,
    is_filled: bool,
}

impl Inbox {
    fn new(speakers: Speakers) -> Self {
        Self { block: Block::new(speakers), is_filled: false }
    }

    #[inline]
    pub fn open(&mut self) -> &mut Block {
        if !self.is_filled {
            self.is_filled = true;
            self.block.clear();
        }
        &mut self.block
    }

    fn take(&mut self) -> Option<&Block> {
        std::mem::take(&mut self.is_filled).then_some(&self.block)
    }
}

pub(crate) struct Strip {
    pub id: BusId,
    pub name: NameHash,
    pub parent: Option<BusId>,
    pub from_voices: Inbox,
    pub from_buses: Inbox,
    /// After the effects, before the fader.
    signal: Block,
    /// After the fader. Silent while the bus sleeps.
    pub output: Block,
    pub peak: f32,
    pub inserts: Vec<Insert>,
    pub outlets: Vec<Outlet>,
    pub knobs: Vec<Knob>,
    pub values: Vec<f32>,
    /// What snapshots do to its knobs, in the order in which they are laid over one another.
    pub overrides: Vec<Override>,
    /// Its pitch times those of the buses above it.
    pub pitch: f32,
    /// Whether anything fed it in the latest quantum.
    pub has_input: bool,
    pub duck_gain: f32,
    pub player_volume: f32,
    pub is_muted: bool,
    pub is_soloed: bool,
    /// Its mute and solo as the file has them.
    pub declared: [bool; 2],
    pub is_paused: bool,
    /// The fade of a pause or a resumption that takes hold in this quantum.
    pub pause_fade: Seconds,
    /// The player's volume and the mute together.
    pub trim: Ramp,
    /// Shuts out the bus's own voices while another bus is soloed.
    pub voice_gate: Ramp,
    /// The quanta left before a removed bus is handed back.
    pub retires_in: Option<u32>,
    pub is_awake: bool,
    quiet_frames: u64,
    pub last_gain: Option<f32>,
    pub meter: Ballistics,
    /// Set once it has been given a place.
    pub placer: Option<Placer>,
}

impl Strip {
    pub fn new(
        id: BusId,
        name: NameHash,
        parent: Option<BusId>,
        rate: SampleRate,
        speakers: Speakers,
    ) -> Self {
        Self {
            id,
            name,
            parent,
            from_voices: Inbox::new(speakers),
            from_buses: Inbox::new(speakers),
            signal: Block::new(speakers),
            output: Block::new(speakers),
            peak: 0.0,
            inserts: Vec::new(),
            outlets: parent.map(|parent| Outlet::new(parent, None, false)).into_iter().collect(),
            knobs: Vec::new(),
            values: Vec::new(),
            overrides: Vec::new(),
            pitch: 1.0,
            has_input: false,
            duck_gain: 1.0,
            player_volume: 1.0,
            is_muted: false,
            is_soloed: false,
            declared: [false; 2],
            is_paused: false,
            pause_fade: Seconds(0.0),
            trim: Ramp::at(1.0),
            voice_gate: Ramp::at(1.0),
            retires_in: None,
            is_awake: false,
            quiet_frames: 0,
            last_gain: None,
            meter: Ballistics::new(rate),
            placer: None,
        }
    }

    /// The gain that `trim` is to have.
    pub fn wanted_trim(&self) -> f32 {
        if self.is_muted || self.retires_in.is_some() { 0.0 } else { self.player_volume }
    }

    #[inline]
    pub fn has_work(&self) -> bool {
        self.is_awake
            || self.from_voices.is_filled
            || self.from_buses.is_filled
            || !self.meter.is_at_rest()
    }

    /// Runs the bus for a quantum and adds it to those of `others` that it feeds.
    pub fn render(
        &mut self,
        others: &mut [Option<Box<Self>>],
        kernels: &Kernels,
        rate: SampleRate,
    ) {
        let mut level = self.gather(kernels);
        // A looping voice can feed exact zeros for minutes.
        let has_input = level != 0.0;
        self.has_input = has_input;
        self.is_awake |= has_input;
        if !self.is_awake {
            return self.meter.feed(0.0, 0.0);
        }
        // No effect is to blame for an input that has run away.
        if !is_sane(level) {
            self.signal.clear();
            level = 0.0;
        }
        for insert in &mut self.inserts {
            let key =
                insert.side_chain.map(|bus| find(others, bus).map_or(SILENT, |key| &key.output));
            level = insert
                .process(&mut self.signal, &mut self.output, &self.values, key)
                .unwrap_or(level);
        }
        if let Some(placer) = &mut self.placer {
            placer.apply(&mut self.signal, kernels);
        }

        let fader = self.values[FADER] * self.duck_gain;
        let gain = glide(&mut self.last_gain, fader * self.trim.tick().to);
        self.output.copy_from(&self.signal);
        self.output.planes_mut().iter_mut().for_each(|plane| gain.apply(plane));
        self.peak = peak(self.output.planes().as_flattened());
        for outlet in &mut self.outlets {
            let (source, level) = match outlet.knob {
                None => (&self.output, 1.0),
                Some(knob) => {
                    (&self.signal, self.values[knob] * if outlet.pre_fader { 1.0 } else { fader })
                }
            };
            let gain = glide(&mut outlet.last_gain, level * outlet.gate.tick().to);
            let is_heard = !gain.is_silent() && (outlet.knob.is_some() || self.peak > 0.0);
            if let Some(target) = find_mut(others, outlet.to).filter(|_| is_heard) {
                add(kernels, source, gain, target.from_buses.open());
            }
        }

        let is_quiet = !has_input && level < SILENCE;
        self.quiet_frames = if is_quiet { self.quiet_frames + QUANTUM as u64 } else { 0 };
        if is_quiet && self.quiet_frames > longest_silence(&mut self.inserts, &self.values, rate) {
            self.sleep();
        }
    }

    /// Sums its inputs into `signal`, and returns their peak.
    fn gather(&mut self, kernels: &Kernels) -> f32 {
        let gate = self.voice_gate.tick();
        let voices = self.from_voices.take().filter(|_| !gate.is_silent());
        let buses = self.from_buses.take();
        match buses {
            Some(buses) => self.signal.copy_from(buses),
            None => self.signal.clear(),
        }
        if let Some(voices) = voices {
            add(kernels, voices, gate, &mut self.signal);
        }
        if voices.is_some() || buses.is_some() {
            peak(self.signal.planes().as_flattened())
        } else {
            0.0
        }
    }

    fn sleep(&mut self) {
        self.inserts.iter_mut().for_each(Insert::reset);
        self.output.clear();
        (self.is_awake, self.peak, self.last_gain) = (false, 0.0, None);
        self.outlets.iter_mut().for_each(|outlet| outlet.last_gain = None);
        let gates = self.outlets.iter_mut().map(|outlet| &mut outlet.gate);
        for ramp in gates.chain([&mut self.trim, &mut self.voice_gate]) {
            ramp.go(ramp.target(), 0);
        }
    }
}

/// The slope from the last quantum's gain to `gain`; flat if there was none.
pub(crate) fn glide(last: &mut Option<f32>, gain: f32) -> Slope {
    Slope::new(last.replace(gain).unwrap_or(gain), gain)
}

pub(crate) fn add(kernels: &Kernels, source: &Block, gain: Slope, sum: &mut Block) {
    for (source, sum) in source.planes().iter().zip(sum.planes_mut()) {
        kernels.mix(source, gain, sum);
    }
}

#[inline]
pub(crate) fn find(strips: &[Option<Box<Strip>>], bus: BusId) -> Option<&Strip> {
    strips.get(bus.slot())?.as_deref().filter(|strip| strip.id == bus)
}

#[inline]
pub(crate) fn find_mut(strips: &mut [Option<Box<Strip>>], bus: BusId) -> Option<&mut Strip> {
    strips.get_mut(bus.slot())?.as_deref_mut().filter(|strip| strip.id == bus)
}
