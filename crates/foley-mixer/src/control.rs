//! The mixer's game-thread half.

use foley_core::{
    BusId, EffectKind, Name, NameHash, OutputFormat, Problem, Problems, Refusal, SampleRate,
    Seconds, SoundLibrary, Unit,
    definition::{Bus, Settings, Snapshot},
    graph::ClipGraph,
    internal::EffectSettingExt,
    json::Parsed,
    limits,
};
use foley_dsp::Kernels;
use foley_json::internal::{Field, Form};

use crate::{
    BusChange, BusGraph, Meter, MixerCommand, RetiredBus,
    command::{Action, StripAction},
    effects,
    knob::{FADER, PITCH},
    plan,
    plan::{BusPlanner, Layout, Library, memory},
};

/// Knows the mixer's names, and turns changes into commands for its [`BusGraph`].
pub struct MixerControl {
    pub(crate) settings: Settings,
    pub(crate) kinds: Vec<EffectKind>,
    pub(crate) rate: SampleRate,
    pub(crate) kernels: Kernels,
    pub(crate) layouts: Vec<Layout>,
    /// Removed buses whose slots the audio thread has not handed back yet.
    pub(crate) retiring: Vec<BusId>,
    pub(crate) generation: u32,
    /// In the order of the graph's overlays.
    pub(crate) snapshots: Vec<Snapshot>,
}

impl MixerControl {
    /// Makes both halves of the mixer in `settings`. `kinds` are the user's own effects. Convolutions are bypassed,
    /// since they need [`with_sounds`](Self::with_sounds).
    pub fn new(
        settings: &Settings,
        kinds: &[EffectKind],
        rate: SampleRate,
        kernels: Kernels,
    ) -> Parsed<(Self, BusGraph)> {
        plan::plan(settings, kinds, (rate, kernels), None, &mut None)
    }

    /// Like [`new`](Self::new), and finds the impulse responses of convolutions among `sounds`.
    pub fn with_sounds(
        settings: &Settings,
        kinds: &[EffectKind],
        rate: SampleRate,
        kernels: Kernels,
        sounds: &mut dyn SoundLibrary,
    ) -> Parsed<(Self, BusGraph)> {
        plan::plan(settings, kinds, (rate, kernels), None, &mut Some(sounds))
    }

    /// The name of a bus that has not been removed.
    pub fn bus_name(&self, bus: BusId) -> Option<&str> {
        self.layout(bus).ok().map(|layout| layout.name.as_str())
    }

    /// Whether `bus` is `ancestor`, or under it.
    pub fn is_within(&self, bus: BusId, ancestor: BusId) -> bool {
        std::iter::successors(Some(bus), |bus| self.layout(*bus).ok()?.parent)
            .any(|bus| bus == ancestor)
    }

    pub(crate) fn empty(
        settings: &Settings,
        kinds: &[EffectKind],
        rate: SampleRate,
        kernels: Kernels,
    ) -> Self {
        Self {
            kernels,
            settings: settings.clone(),
            kinds: effects::built_in().into_iter().chain(kinds.iter().cloned()).collect(),
            rate,
            layouts: Vec::new(),
            retiring: Vec::new(),
            generation: 0,
            snapshots: Vec::new(),
        }
    }

    /// The format that an instance's effects work in.
    pub(crate) fn chain_format(&self, graph: &ClipGraph) -> OutputFormat {
        OutputFormat::new(self.rate, graph.effect_speakers(self.settings.speakers).channels())
    }

    pub(crate) fn planner<'a>(
        &'a self,
        buses: &'a [(&'a str, BusId)],
        problems: &'a mut Problems,
        sounds: &'a mut Library<'_>,
    ) -> BusPlanner<'a> {
        BusPlanner {
            settings: &self.settings,
            kinds: &self.kinds,
            sounds: sounds.as_mut().map(|sounds| &mut **sounds as _),
            rate: self.rate,
            buses,
            problems,
            seed: Default::default(),
        }
    }

    pub(crate) fn adopt(&mut self, layout: Layout) {
        self.layouts.push(layout);
    }

    pub(crate) fn layout_named(&self, name: &str) -> Result<&Layout, String> {
        self.layouts
            .iter()
            .find(|layout| layout.name == name)
            .ok_or_else(|| plan::no_bus(name, self.bus_names()))
    }

    pub(crate) fn layout(&self, bus: BusId) -> Result<&Layout, Refusal> {
        self.layouts.iter().find(|layout| layout.id == bus).ok_or(Refusal::Stale)
    }

    /// The bus whose name has this hash.
    pub fn bus(&self, name: NameHash) -> Option<BusId> {
        self.layouts.iter().find(|layout| layout.hash == name).map(|layout| layout.id)
    }

    /// The names of all buses, the master first.
    pub fn bus_names(&self) -> impl Iterator<Item = &str> {
        self.layouts.iter().map(|layout| layout.name.as_str())
    }

    /// A bus's level in the latest quantum.
    pub fn meter(&self, bus: BusId) -> Option<Meter> {
        self.layout(bus).ok().map(|layout| layout.meter.read())
    }

    /// Tells the bus and the name of each effect that has panicked or run away, once for each.
    pub fn take_faults(&mut self, mut tell: impl FnMut(&str, &str)) {
        for Layout { name, watched, .. } in &mut self.layouts {
            let failed =
                watched.extract_if(.., |(_, it)| it.load(std::sync::atomic::Ordering::Relaxed));
            failed.for_each(|(effect, _)| tell(name, &effect));
        }
    }

    /// The command for a change to a bus.
    pub fn change(&self, bus: BusId, change: BusChange<'_>) -> Result<MixerCommand, Refusal> {
        let layout = self.layout(bus)?;
        let turn = |knob: usize, position, ramp: Seconds| {
            Ok(StripAction::Turn { knob: layout.knobs[knob], position, ramp: ramp.checked()? })
        };
        let action = match change {
            BusChange::Volume(gain, ramp) => turn(FADER, gain.checked()?.0, ramp)?,
            BusChange::Pitch(pitch, ramp) => turn(PITCH, libm::log2f(pitch.checked()?.0), ramp)?,
            BusChange::PlayerVolume(gain) => StripAction::PlayerVolume(gain.checked()?.0),
            BusChange::Mute(is_muted) => StripAction::Mute(is_muted),
            BusChange::Solo(is_soloed) => StripAction::Solo(is_soloed),
            BusChange::Pause(is_paused) => StripAction::Pause(is_paused, Seconds(0.0)),
            BusChange::FadedPause(is_paused, fade) => {
                StripAction::Pause(is_paused, fade.checked()?)
            }
            BusChange::Send(to, gain, ramp) => {
                turn(layout.send(to).ok_or(Refusal::UnknownName)?, gain.checked()?.0, ramp)?
            }
            BusChange::Effect(effect, key, value, ramp) => {
                let found = layout.setting(effect, key).filter(|(_, setting)| !setting.fixed);
                let (knob, setting) = found.ok_or(Refusal::UnknownName)?;
                if !setting.range.contains(&value) {
                    return Err(Refusal::InvalidNumber);
                }
                turn(knob, setting.position(value), ramp)?
            }
        };
        Ok(MixerCommand(Action::Bus(bus, action)))
    }

    /// The command that fades a snapshot to `intensity`, from 0, which releases it, to 1. With no
    /// `fade` it takes the snapshot's own.
    pub fn snapshot(
        &self,
        name: Name<'_>,
        intensity: f32,
        fade: Option<Seconds>,
    ) -> Result<MixerCommand, Refusal> {
        let own = self.snapshots.iter().find(|snapshot| snapshot.name == name.text());
        let own = own.ok_or(Refusal::UnknownName)?;
        let fade = fade.or(own.fade_out.filter(|_| intensity == 0.0)).unwrap_or(own.fade);
        if !(0.0..=1.0).contains(&intensity) || !fade.is_valid() {
            return Err(Refusal::InvalidNumber);
        }
        Ok(MixerCommand(Action::Snapshot { name: name.hash(), intensity, fade }))
    }

    /// The command that adds a bus. Its parent and the buses that it sends to must exist.
    pub fn add_bus(&mut self, bus: &Bus) -> Parsed<MixerCommand> {
        self.plan_bus(bus, &mut None)
    }

    /// Like [`add_bus`](Self::add_bus), and finds the impulse responses of convolutions among `sounds`.
    pub fn add_bus_with_sounds(
        &mut self,
        bus: &Bus,
        sounds: &mut dyn SoundLibrary,
    ) -> Parsed<MixerCommand> {
        self.plan_bus(bus, &mut Some(sounds))
    }

    fn plan_bus(&mut self, bus: &Bus, sounds: &mut Library<'_>) -> Parsed<MixerCommand> {
        let refuse = |place, cause: String| Parsed::new(None, Problem::error(place, cause).into());
        let checked = Field::read_root(&bus.write(), Bus::read);
        let taken = |slot: &u32| {
            let ids = self.layouts.iter().map(|layout| &layout.id);
            ids.chain(&self.retiring).any(|id| id.slot() == *slot as usize)
        };
        let Some(slot) = (0..limits::BUSES as u32).find(|slot| !taken(slot)) else {
            return refuse("", format!("past the limit of {} buses", limits::BUSES));
        };
        if checked.problems.has_errors() {
            return Parsed::new(None, checked.problems);
        } else if self.layout_named(&bus.name).is_ok() {
            return refuse("name", format!("there is a bus {:?} already", bus.name));
        } else if bus.sends.iter().map(|send| &send.to).chain(&bus.parent).any(|to| *to == bus.name)
        {
            return refuse("", format!("parents and sends form a cycle: {0} -> {0}", bus.name));
        }
        self.generation += 1;
        let mut problems =
            memory::check(self.layouts.iter().map(|it| it.bytes).sum(), [(bus, "")], self, sounds);
        if problems.has_errors() {
            return Parsed::new(None, problems);
        }
        let known: Vec<_> =
            self.layouts.iter().map(|layout| (layout.name.as_str(), layout.id)).collect();

        let (mut strip, mut layout) = self.planner(&known, &mut problems, sounds).plan(
            bus,
            BusId::new(slot, self.generation),
            "",
        );
        // What a snapshot gets wrong about this bus is left out, and does not keep the bus from being added.
        let mut faults = Problems::default();
        strip.overrides = plan::snapshots::overrides(&self.settings.mixer, &layout, &mut faults);
        faults.into_iter().for_each(|fault| {
            problems.warn("", format!("in foley.json, {}: {}", fault.place, fault.message))
        });
        if !problems.has_errors() {
            layout.added = Some(bus.clone());
            layout.bytes = memory::of_bus(bus, self, sounds);
            self.adopt(layout);
        }
        Parsed::new(Some(MixerCommand(Action::Add(strip))), problems)
    }

    /// The command that fades out and removes a bus and all under it. The master cannot be removed.
    pub fn remove_bus(&mut self, bus: BusId) -> Result<MixerCommand, Refusal> {
        self.layout(bus)?.parent.ok_or(Refusal::BadDefinition)?;
        let mut doomed = vec![bus];
        while let Some(next) = doomed.pop() {
            self.layouts.retain(|layout| layout.id != next);
            self.retiring.push(next);
            doomed.extend(
                self.layouts
                    .iter()
                    .filter(|layout| layout.parent == Some(next))
                    .map(|child| child.id),
            );
        }
        Ok(MixerCommand(Action::Remove(bus)))
    }

    /// Frees a removed bus, and lets a new one have its slot.
    pub fn release(&mut self, RetiredBus(strip): RetiredBus) {
        self.retiring.retain(|id| *id != strip.id);
    }
}
