//! The mixer's audio-thread half.

mod gates;
mod knobs;
mod reload;

use foley_core::{
    Block, BusId, Buses, Gain, Listening, NameHash, ParameterState, Pitch, QUANTUM, SampleRate,
    Seconds, Speakers,
    internal::{SampleRateExt, declick_quanta},
    limits,
};
use foley_dsp::{Kernels, Limiter, peak};

use crate::{
    MixerCommand, RetiredBus,
    command::{Action, StripAction},
    duck::Ducker,
    knob::{Overlay, PITCH},
    listening::Fold,
    strip::{Strip, find, find_mut},
};

/// In seconds. Pitch moves in steps of a quantum, so it needs a longer ramp than a gain does.
const SHORTEST_PITCH_RAMP: f64 = 0.032;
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
    fold: Fold,
    limiter: Option<Limiter>,
    pub(crate) output: Block,
    /// Each bus's name and id.
    names: Vec<(NameHash, BusId)>,
    /// Room for the levels that knobs follow.
    levels: Vec<(NameHash, Gain)>,
    /// The quanta that have been rendered, and whether the knobs have been moved for the next.
    quanta: u64,
    has_turned: bool,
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
            fold: Fold::default(),
            limiter: has_limiter.then(|| Limiter::new(rate.hertz(), speakers.channels())),
            output: Block::new(speakers),
            names: Vec::with_capacity(limits::BUSES),
            levels: Vec::with_capacity(limits::BUSES),
            quanta: 0,
            has_turned: false,
            knobs_are_moving: true,
            gates_are_stale: true,
            retiring: 0,
            has_paused: false,
        }
    }

    /// The frames by which the output lags what voices write, for the master's limiter and effects.
    pub fn latency_frames(&self) -> usize {
        let inserts = self.strips[MASTER].iter().flat_map(|master| &master.inserts);
        inserts.map(|insert| insert.latency_frames).sum::<usize>()
            + self.limiter.as_ref().map_or(0, |_| QUANTUM)
    }

    /// Whether any bus has sound in it, be it only an effect's tail.
    pub fn is_sounding(&self) -> bool {
        self.in_order().any(|strip| strip.is_awake)
    }

    /// Folds its output down to stereo for headphones, or to mono, with no click.
    pub fn set_listening(&mut self, listening: Listening) {
        let ticks = if self.is_sounding() { 4 * declick_quanta(self.rate) } else { 0 };
        self.fold.set(listening, ticks);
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
                self.duckers.iter_mut().for_each(|ducker| ducker.meet(strip.name, strip.id));
                self.names.retain(|(name, id)| *name != strip.name && id.slot() != slot);
                self.names.push((strip.name, strip.id));
                self.strips[slot] = Some(strip);
                self.order.insert(0, slot);
                self.settle_ducks();
                self.gates_are_stale = true;
            }
            Action::Remove(bus) => self.remove(bus),
            Action::Snapshot { name, intensity, fade } => self.set_intensity(name, intensity, fade),
        }
    }

    fn change(&mut self, bus: BusId, action: StripAction) {
        let Some(strip) = find_mut(&mut self.strips, bus) else { return };
        match action {
            StripAction::Turn { knob, position, ramp } => {
                // A silent bus has nothing to click.
                let is_pitch = strip.knobs[PITCH].key == knob;
                let ramp = if is_pitch && strip.is_awake {
                    Seconds(ramp.0.max(SHORTEST_PITCH_RAMP))
                } else {
                    ramp
                };
                let ticks =
                    if ramp.0 > 0.0 || strip.is_awake { self.rate.ramp_quanta(ramp) } else { 0 };
                let found = strip.knobs.iter_mut().find(|it| it.key == knob);
                return found.into_iter().for_each(|knob| knob.turn(position, ticks));
            }
            StripAction::Place(place) => {
                let placer = strip.placer.get_or_insert_default();
                return placer.aim(&place, &strip.output, self.rate, strip.is_awake);
            }
            StripAction::PlayerVolume(volume) => strip.player_volume = volume,
            StripAction::Mute(is_muted) => strip.is_muted = is_muted,
            StripAction::Solo(is_soloed) => strip.is_soloed = is_soloed,
            StripAction::Pause(is_paused, fade) => {
                (strip.is_paused, strip.pause_fade) = (is_paused, fade);
                self.has_paused = true;
            }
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
            // The voices have read each pause's fade by now. A later pause must not take it as its own.
            self.strips.iter_mut().flatten().for_each(|strip| strip.pause_fade = Seconds(0.0));
        }
        self.turn_knobs(parameters);
        self.has_turned = false;
        self.quanta += 1;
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
            self.fold.apply(&mut self.output, &self.kernels);
            self.limiter.iter_mut().for_each(|limiter| limiter.process(self.output.planes_mut()));
            // The master's meter shows what leaves the limiter.
            let level = peak(self.output.planes().as_flattened());
            if master.is_awake || level > 0.0 {
                master.meter.measure(&self.output, level);
            }
        }
        &self.output
    }

    fn duck(&mut self) {
        let mut has_moved = false;
        for ducker in &mut self.duckers {
            has_moved |= ducker.tick(
                ducker.when.and_then(|bus| find(&self.strips, bus)).map_or(0.0, |strip| strip.peak),
            );
        }
        if has_moved {
            self.settle_ducks();
        }
    }

    fn settle_ducks(&mut self) {
        self.strips.iter_mut().flatten().for_each(|strip| strip.duck_gain = 1.0);
        for ducker in &self.duckers {
            if let Some(strip) = ducker.duck.and_then(|bus| find_mut(&mut self.strips, bus)) {
                strip.duck_gain = strip.duck_gain.min(ducker.gain());
            }
        }
    }

    fn named(&self, name: NameHash) -> Option<&Strip> {
        find(&self.strips, self.names.iter().find(|(known, _)| *known == name)?.1)
    }

    pub(crate) fn output_of(&self, bus: BusId) -> Option<&Block> {
        if bus == BusId::MASTER {
            Some(&self.output)
        } else {
            find(&self.strips, bus).map(|strip| &strip.output)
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

    fn pause_fade(&self, bus: BusId) -> Seconds {
        Seconds(self.lineage(bus).map(|strip| strip.pause_fade.0).fold(0.0, f64::max))
    }

    #[inline]
    fn pitch(&self, bus: BusId) -> Pitch {
        Pitch(find(&self.strips, bus).map_or(1.0, |strip| strip.pitch))
    }

    fn level(&self, name: NameHash) -> Gain {
        self.named(name).map_or(Gain(0.0), |strip| strip.meter.rms())
    }

    fn output(&self, name: NameHash) -> Option<&Block> {
        self.named(name).map(|strip| &strip.output)
    }

    fn bypassed_gain(&self, from: BusId, to: BusId) -> Gain {
        let bypassed = self.lineage(from).take_while(|strip| !self.is_within(to, strip.id));
        Gain(bypassed.fold(1.0, |gain, strip| (gain * strip.wanted_trim()).min(1e6)))
    }
}
