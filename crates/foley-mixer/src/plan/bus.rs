//! From one bus's definition to its strip.

use std::sync::{Arc, atomic::AtomicBool};

use foley_core::{
    BusId, EffectKind, EffectSetting, Gain, NameHash, Pitch, Problems, SampleRate, Seed, Sound,
    SoundLibrary, Unit,
    definition::{Amount, Bus, BusEffect, ModulatorKind, Settings},
    internal::{
        EffectKindExt, EffectSettingExt, FIXED_SETTING, SettingsExt, Wave,
        graph::{Input, Polyline},
        kind_of, with_impulse,
    },
};
use foley_json::internal::did_you_mean;

use crate::{
    drive::Drive,
    insert::Insert,
    knob::Knob,
    meter::MeterCell,
    strip::{Outlet, Strip},
};

/// What the game's side knows of a bus: the names of its knobs.
pub(crate) struct Layout {
    pub id: BusId,
    pub name: String,
    pub hash: NameHash,
    pub parent: Option<BusId>,
    pub meter: MeterCell,
    pub knobs: Vec<NameHash>,
    /// All of it that cannot change without a click.
    pub wiring: Vec<(Option<BusId>, NameHash)>,
    /// For a bus that the game added.
    pub added: Option<Bus>,
    /// About how much memory its effects take.
    pub bytes: u64,
    sends: Vec<(String, usize)>,
    /// Each effect's name, kind and first knob.
    effects: Vec<(String, EffectKind, usize)>,
    /// The id of each of its impulse responses, and the sound that it was made with.
    pub impulses: Vec<(String, Arc<Sound>)>,
    /// The names of effects whose kind is unknown.
    pub bypassed: Vec<String>,
    /// Each effect that has not been told of as faulty, and whether it is.
    pub watched: Vec<(String, Arc<AtomicBool>)>,
}

impl Layout {
    pub fn send(&self, to: &str) -> Option<usize> {
        self.sends.iter().find(|(name, _)| name == to).map(|(_, knob)| *knob)
    }

    pub fn setting(&self, effect: &str, key: &str) -> Option<(usize, &EffectSetting)> {
        let (_, kind, first) = self.effects.iter().find(|(name, ..)| name == effect)?;
        (*first..).zip(kind.settings()).find(|(_, setting)| setting.name == key)
    }

    pub fn no_send(&self, to: &str) -> String {
        let hint = did_you_mean(to, self.sends.iter().map(|(name, _)| name));
        format!("{:?} has no send to {to:?}{hint}", self.name)
    }

    pub fn no_setting(&self, effect: &str, key: &str) -> String {
        match self.effects.iter().find(|(name, ..)| name == effect) {
            Some(_) if self.setting(effect, key).is_some() => {
                format!("the setting {key:?} of {effect:?} cannot change while playing")
            }
            Some((_, kind, _)) => format!("no setting {key:?}{}", kind.setting_hint(key)),
            None => {
                let hint = did_you_mean(effect, self.effects.iter().map(|(name, ..)| name));
                format!("{:?} has no effect {effect:?}{hint}", self.name)
            }
        }
    }
}

pub(crate) struct BusPlanner<'a> {
    pub settings: &'a Settings,
    pub kinds: &'a [EffectKind],
    /// With none, convolutions are bypassed.
    pub sounds: Option<&'a mut dyn SoundLibrary>,
    pub rate: SampleRate,
    pub buses: &'a [(&'a str, BusId)],
    pub problems: &'a mut Problems,
    /// Decides the next modulator's random draws. It follows from the bus's name, so a replay has it too.
    pub seed: Seed,
}

impl BusPlanner<'_> {
    pub fn plan(mut self, bus: &Bus, id: BusId, place: &str) -> (Box<Strip>, Layout) {
        let at =
            |key: &str| if place.is_empty() { key.to_owned() } else { format!("{place}.{key}") };
        let parent = match &bus.parent {
            Some(_) if id == BusId::MASTER => {
                self.problems.error(at("parent"), "the master has no parent");
                None
            }
            Some(name) => self.bus(name, &at("parent")),
            None => (id != BusId::MASTER).then_some(BusId::MASTER),
        };
        let name = NameHash::of(&bus.name);
        self.seed = Seed(name.bits());
        let mut strip = Box::new(Strip::new(id, name, parent, self.rate, self.settings.speakers));
        (strip.is_muted, strip.is_soloed, strip.declared) =
            (bus.mute, bus.solo, [bus.mute, bus.solo]);
        let mut layout = Layout {
            id,
            name: bus.name.clone(),
            hash: name,
            parent,
            meter: strip.meter.cell.clone(),
            knobs: Vec::new(),
            wiring: Vec::new(),
            added: None,
            bytes: 0,
            sends: Vec::new(),
            effects: Vec::new(),
            impulses: Vec::new(),
            bypassed: Vec::new(),
            watched: Vec::new(),
        };

        let gain = EffectSetting::new("gain", 1.0, 0.0..=*Gain::RANGE.end() as f32);
        strip.knobs.push(self.knob(&gain, &bus.volume, &at("volume")));
        let pitch = EffectSetting::new(
            "pitch",
            1.0,
            *Pitch::RANGE.start() as f32..=*Pitch::RANGE.end() as f32,
        )
        .geometric();
        strip.knobs.push(self.knob(&pitch, &bus.pitch, &at("pitch")).called("pitch"));
        for (index, send) in bus.sends.iter().enumerate() {
            let knob = strip.knobs.len();
            strip.knobs.push(
                self.knob(&gain, &send.gain, &at(&format!("sends[{index}].gain")))
                    .called(&format!("send {}", send.to)),
            );
            layout.sends.push((send.to.clone(), knob));
            let to = self.bus(&send.to, &at(&format!("sends[{index}].to")));
            strip.outlets.extend(to.map(|to| Outlet::new(to, Some(knob), send.pre_fader)));
        }
        for (index, effect) in bus.effects.iter().enumerate() {
            self.insert(effect, &at(&format!("effects[{index}]")), &mut strip, &mut layout);
        }
        strip.values = strip.knobs.iter().map(Knob::value).collect();
        layout.knobs = strip.knobs.iter().map(|knob| knob.key).collect();
        let outlets = strip
            .outlets
            .iter()
            .map(|it| (Some(it.to), NameHash::of(if it.pre_fader { "pre" } else { "post" })));
        layout.wiring =
            outlets.chain(strip.inserts.iter().map(|it| (it.side_chain, it.key))).collect();
        (strip, layout)
    }

    fn bus(&mut self, name: &str, place: &str) -> Option<BusId> {
        let found = self.buses.iter().find(|(known, _)| *known == name);
        if found.is_none() {
            self.problems
                .error(place, super::no_bus(name, self.buses.iter().map(|(name, _)| *name)));
        }
        found.map(|(_, id)| *id)
    }

    fn insert(&mut self, effect: &BusEffect, place: &str, strip: &mut Strip, layout: &mut Layout) {
        let name = effect.name.as_ref().unwrap_or(&effect.kind).clone();

        let Some(kind) = kind_of(effect, self.kinds, place, self.problems) else {
            return layout.bypassed.push(name);
        };
        let first = strip.knobs.len();
        for setting in kind.settings() {
            let default = Amount::from(setting.default);
            let amount = effect.settings.get(&setting.name).unwrap_or(&default);
            let knob = self.knob(setting, amount, &format!("{place}.{}", setting.name));
            strip.knobs.push(knob.called(&format!("{name} {} {}", kind.name(), setting.name)));
        }
        // Its settings have been checked, even if it turns out to have no impulse response.
        let Some(kind) =
            with_impulse(kind, effect, self.sounds.as_deref_mut(), place, self.problems)
        else {
            strip.knobs.truncate(first);
            return layout.bypassed.push(name);
        };
        layout.impulses.extend(effect.impulse.clone().zip(kind.impulse().cloned()));
        let side_chain =
            effect.side_chain.as_ref().and_then(|key| self.bus(key, &format!("{place}.sidechain")));
        if side_chain == Some(strip.id) {
            self.problems.error(format!("{place}.sidechain"), "a bus cannot be its own side-chain");
        }
        if !self.problems.has_errors() {
            let values: Vec<_> = strip.knobs[first..].iter().map(Knob::value).collect();
            let effect = kind.make(
                foley_core::OutputFormat::new(self.rate, self.settings.speakers.channels()),
                &values,
            );
            let fixed: Vec<_> = kind
                .settings()
                .iter()
                .zip(values)
                .filter(|(it, _)| it.fixed)
                .map(|(_, value)| value)
                .collect();
            // The old mixer holds its response until the new one has been made, so no other can have that address.
            let response = kind.impulse().map(Arc::as_ptr);
            let key = NameHash::of(&format!("{name} {} {fixed:?} {response:?}", kind.name()));
            let insert = Insert::new(effect, key, first..strip.knobs.len(), side_chain);
            layout.watched.push((name.clone(), insert.has_failed.clone()));
            strip.inserts.push(insert);
        }
        layout.effects.push((name, kind, first));
    }

    fn knob<T: Unit>(&mut self, setting: &EffectSetting, amount: &Amount<T>, place: &str) -> Knob {
        let mut fault = None;
        let position = |value: T| {
            setting.checked_position(value.number() as f32).unwrap_or_else(|cause| {
                fault = Some(cause);
                0.0
            })
        };
        let driven =
            self.drive(amount, position, place).and_then(|(position, drive)| match fault {
                _ if setting.fixed && drive.is_some() => Err(FIXED_SETTING.to_owned()),
                Some(cause) => Err(cause),
                None => Ok(Knob::new(setting, position, drive)),
            });
        driven.unwrap_or_else(|cause| {
            self.problems.error(place, cause);
            Knob::new(setting, 0.0, None)
        })
    }

    /// A knob's first position, and what moves it.
    fn drive<T: Unit>(
        &mut self,
        amount: &Amount<T>,
        mut position: impl FnMut(T) -> f32,
        place: &str,
    ) -> Result<(f32, Option<Drive>), String> {
        match amount {
            Amount::Span(span) if span.min == span.max => Ok((position(span.min), None)),
            Amount::Curve(curve) => {
                let name = &curve.parameter;
                let (id, parameter) =
                    self.settings.parameter(name).ok_or_else(|| match Input::built_in(name) {
                        Some(_) => format!("a bus has no {name}"),
                        None => self.settings.no_parameter(name),
                    })?;
                let line = Polyline::of_curve(curve, position);
                Ok((line.at(parameter.initial()), Some(Drive::Parameter(id, line))))
            }
            Amount::Modulator(modulator) => {
                let ends = [position(modulator.range.0), position(modulator.range.1)];
                let drive = match &modulator.kind {
                    ModulatorKind::Level(level) => {
                        if self.buses.iter().all(|(name, _)| *name != level.bus) {
                            let cause =
                                super::no_bus(&level.bus, self.buses.iter().map(|(name, _)| *name));
                            self.problems.warn(
                                format!("{place}.level"),
                                format!("counts as silent, as there is {cause}"),
                            );
                        }
                        Drive::Level(NameHash::of(&level.bus), Polyline::of_level(level, ends))
                    }
                    kind => Drive::Wave(Wave { kind: kind.clone(), ends }, self.seed),
                };
                self.seed = self.seed.branch(0);
                Ok((ends[0], Some(drive)))
            }
            _ => Err("a mixer value is a number or a curve, not a random range".to_owned()),
        }
    }
}
