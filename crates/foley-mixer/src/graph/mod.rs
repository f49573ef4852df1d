//! The mixer's audio-thread half.

mod gates;
mod heir;

use foley_core::{
    Block, BusId, Buses, Gain, ParameterState, QUANTUM, SampleRate, Speakers, declick_quanta,
    limits,
};
use foley_dsp::{Kernels, Limiter, peak};

use crate::{
    MixerCommand, RetiredBus,
    command::{Action, StripAction},
    duck::Ducker,
    knob::Overlay,
    strip::{Strip, find, find_mut},
};

const MASTER: usize = BusId::MASTER.slot();

/// The running buses. Voices write to it through [`Buses`].
pub struct BusGraph {
    rate: SampleRate,
    kernels: Kernels,
    strips: Vec<Option<Box<Strip>>>,
    /// Slots, each before every bus that it feeds.
    order: Vec<usize>,
    pub(crate) duckers: Vec<Ducker>,
    /// In the order in which they are laid over one another.
    pub(crate) overlays: Vec<Overlay>,
    limiter: Option<Limiter>,
    output: Block,
    knobs_are_moving: bool,
    gates_are_stale: bool,
    retiring: usize,
    /// Whether any bus has ever been paused. Every moving instance asks.
    has_paused: bool,
}

impl BusGraph {
    pub(crate) fn new(
        rate: SampleRate,
        speakers: Speakers,
        kernels: Kernels,
        has_limiter: bool,
    ) -> Self {
        Self {
            rate,
            kernels,
            strips: (0..limits::BUSES).map(|_| None).collect(),
            order: Vec::with_capacity(limits::BUSES),
            duckers: Vec::new(),
            overlays: Vec::new(),
            limiter: has_limiter.then(|| Limiter::new(rate.hertz(), speakers.channels())),
            output: Block::new(speakers),
            knobs_are_moving: true,
            gates_are_stale: true,
            retiring: 0,
            has_paused: false,
        }
    }

    /// The frames by which the output lags what voices write, for the master's limiter and effects.
    pub fn latency_frames(&self) -> usize {
        let inserts = self.strips[MASTER].iter().flat_map(|master| &master.inserts);
        inserts.map(|insert| insert.effect.latency_frames()).sum::<usize>()
            + self.limiter.as_ref().map_or(0, |_| QUANTUM)
    }

    /// Whether any bus has sound in it, be it only an effect's tail.
    pub fn is_sounding(&self) -> bool {
        self.in_order().any(|strip| strip.is_awake)
    }

    /// Says that some parameter has another value in the next quantum than in the last.
    pub fn parameter_moved(&mut self) {
        self.knobs_are_moving = true;
    }

    /// Carries out a command from the next quantum on.
    pub fn apply(&mut self, MixerCommand(action): MixerCommand) {
        self.knobs_are_moving = true;
        match action {
            Action::Bus(bus, action) => self.change(bus, action),
            // It can only feed buses that are there already, so it goes before them all.
            Action::Add(strip) => {
                let slot = strip.id.slot();
                self.strips[slot] = Some(strip);
                self.order.insert(0, slot);
                self.gates_are_stale = true;
            }
            Action::Remove(bus) => self.remove(bus),
            Action::Snapshot { index, intensity, fade } => {
                let ticks = if fade.0 > 0.0 || self.is_sounding() {
                    self.rate.ramp_quanta(fade)
                } else {
                    0
                };
                self.overlays
                    .get_mut(index)
                    .into_iter()
                    .for_each(|overlay| overlay.weight.follow(intensity, ticks));
            }
        }
    }

    fn change(&mut self, bus: BusId, action: StripAction) {
        let Some(strip) = find_mut(&mut self.strips, bus) else { return };
        match action {
            StripAction::Turn { knob, position, ramp } => {
                // A silent bus has nothing to click.
                let ticks =
                    if ramp.0 > 0.0 || strip.is_awake { self.rate.ramp_quanta(ramp) } else { 0 };
                let found = strip.knobs.iter_mut().find(|it| it.key == knob);
                return found.into_iter().for_each(|knob| knob.turn(position, ticks));
            }
            StripAction::PlayerVolume(volume) => strip.player_volume = volume,
            StripAction::Mute(is_muted) => strip.is_muted = is_muted,
            StripAction::Solo(is_soloed) => strip.is_soloed = is_soloed,
            StripAction::Pause(is_paused) => (strip.is_paused, self.has_paused) = (is_paused, true),
        }
        self.gates_are_stale = true;
    }

    fn remove(&mut self, bus: BusId) {
        for index in 0..self.order.len() {
            let slot = self.order[index];
            let is_doomed =
                self.strips[slot].as_ref().is_some_and(|strip| self.is_within(strip.id, bus));
            if let Some(strip) =
                self.strips[slot].as_mut().filter(|strip| is_doomed && strip.retires_in.is_none())
            {
                strip.retires_in = Some(declick_quanta(self.rate) + 1);
                self.retiring += 1;
            }
        }
        self.gates_are_stale = true;
    }

    /// Takes out one removed bus that has faded. Call it after each quantum until it gives `None`.
    pub fn retire(&mut self) -> Option<RetiredBus> {
        let has_faded = |slot: &usize| {
            self.strips[*slot].as_ref().is_some_and(|strip| strip.retires_in == Some(0))
        };
        let index = self
            .order
            .iter()
            .take(if self.retiring > 0 { usize::MAX } else { 0 })
            .position(has_faded)?;
        self.retiring -= 1;
        self.gates_are_stale = true;
        self.strips[self.order.remove(index)].take().map(RetiredBus)
    }

    /// Mixes what voices have written since the last call, and returns the master's output.
    pub fn render(&mut self, parameters: &[ParameterState]) -> &Block {
        if std::mem::take(&mut self.gates_are_stale) {
            self.set_gates();
        }
        if self.knobs_are_moving {
            self.turn_knobs(parameters);
        }
        self.duck();
        for slot in &self.order {
            if let Some(mut strip) = self.strips[*slot].take_if(|strip| strip.has_work()) {
                strip.render(&mut self.strips, &self.kernels, self.rate);
                if strip.is_awake && *slot != MASTER {
                    strip.meter.measure(&strip.output, strip.peak);
                }
                self.strips[*slot] = Some(strip);
            }
        }
        if self.retiring > 0 {
            let waits =
                self.strips.iter_mut().flatten().filter_map(|strip| strip.retires_in.as_mut());
            waits.for_each(|quanta| *quanta = quanta.saturating_sub(1));
        }
        if let Some(master) = &mut self.strips[MASTER] {
            self.output.copy_from(&master.output);
            self.limiter.iter_mut().for_each(|limiter| limiter.process(self.output.planes_mut()));
            // The master's meter shows what leaves the limiter.
            let level = peak(self.output.planes().as_flattened());
            if master.is_awake || level > 0.0 {
                master.meter.measure(&self.output, level);
            }
        }
        &self.output
    }

    fn turn_knobs(&mut self, parameters: &[ParameterState]) {
        let mut are_moving = false;
        for strip in self.strips.iter_mut().flatten() {
            let declick = if strip.is_awake { declick_quanta(self.rate) } else { 0 };
            strip.knobs.iter_mut().for_each(|knob| are_moving |= knob.tick(parameters, declick));
        }
        for overlay in &mut self.overlays {
            let weight = overlay.weight.tick().to;
            are_moving |= overlay.weight.is_moving();
            for (bus, knob, position) in overlay.positions.iter().filter(|_| weight > 0.0) {
                if let Some(strip) = find_mut(&mut self.strips, *bus) {
                    let under = &mut strip.knobs[*knob].position;
                    *under = *under * (1.0 - weight) + position * weight;
                }
            }
        }
        for strip in self.strips.iter_mut().flatten() {
            strip
                .values
                .iter_mut()
                .zip(&strip.knobs)
                .for_each(|(value, knob)| *value = knob.value());
        }
        self.knobs_are_moving = are_moving;
    }

    fn duck(&mut self) {
        let mut has_moved = false;
        for ducker in &mut self.duckers {
            has_moved |=
                ducker.tick(find(&self.strips, ducker.when).map_or(0.0, |strip| strip.peak));
        }
        if has_moved {
            self.settle_ducks();
        }
    }

    fn settle_ducks(&mut self) {
        self.strips.iter_mut().flatten().for_each(|strip| strip.duck_gain = 1.0);
        for ducker in &self.duckers {
            if let Some(strip) = find_mut(&mut self.strips, ducker.duck) {
                strip.duck_gain = strip.duck_gain.min(ducker.gain());
            }
        }
    }

    fn in_order(&self) -> impl DoubleEndedIterator<Item = &Strip> {
        self.order.iter().filter_map(|slot| self.strips[*slot].as_deref())
    }

    /// `bus`, then each bus above it.
    fn lineage(&self, bus: BusId) -> impl Iterator<Item = &Strip> {
        std::iter::successors(find(&self.strips, bus), |strip| find(&self.strips, strip.parent?))
    }
}

impl Buses for BusGraph {
    #[inline]
    fn input(&mut self, bus: BusId) -> Option<&mut Block> {
        find_mut(&mut self.strips, bus).map(|strip| strip.from_voices.open())
    }

    fn is_within(&self, bus: BusId, ancestor: BusId) -> bool {
        self.lineage(bus).any(|strip| strip.id == ancestor)
    }

    #[inline]
    fn is_paused(&self, bus: BusId) -> bool {
        self.has_paused && self.lineage(bus).any(|strip| strip.is_paused)
    }

    fn bypassed_gain(&self, from: BusId, to: BusId) -> Gain {
        let bypassed = self.lineage(from).take_while(|strip| !self.is_within(to, strip.id));
        Gain(bypassed.fold(1.0, |gain, strip| (gain * strip.wanted_trim()).min(1e6)))
    }
}
