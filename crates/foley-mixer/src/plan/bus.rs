//! From one bus's definition to its strip.

use std::sync::{Arc, atomic::AtomicBool};

use foley_core::{
    BusId, EffectKind, EffectSetting, Gain, NameHash, Problems, SampleRate, Unit,
    definition::{Amount, Bus, BusEffect, DISTANCE, Settings},
    did_you_mean,
    graph::Polyline,
};

use crate::{
    insert::Insert,
    knob::{Knob, position},
    meter::MeterCell,
    strip::{Outlet, Strip},
};

pub(super) const FIXED: &str = "this setting cannot change while playing";

pub(super) fn out_of_range(setting: &EffectSetting) -> String {
    format!("must be from {} to {}", setting.range.start(), setting.range.end())
}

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
    sends: Vec<(String, usize)>,
    /// Each effect's name, kind and first knob.
    effects: Vec<(String, EffectKind, usize)>,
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

    pub fn no_setting(&self, effect: &str, key: &str) -> String {
        match self.effects.iter().find(|(name, ..)| name == effect) {
            Some((_, kind, _)) => format!("no setting {key:?}{}", setting_hint(kind, key)),
            None => {
                let hint = did_you_mean(effect, self.effects.iter().map(|(name, ..)| name));
                format!("{:?} has no effect {effect:?}{hint}", self.name)
            }
        }
    }
}

fn setting_hint(kind: &EffectKind, key: &str) -> String {
    let names: Vec<_> = kind.settings().iter().map(|setting| setting.name.as_str()).collect();
    match did_you_mean(key, &names) {
        hint if hint.is_empty() => format!("; {} has {}", kind.name(), names.join(", ")),
        hint => hint,
    }
}

pub(crate) struct BusPlanner<'a> {
    pub settings: &'a Settings,
    pub kinds: &'a [EffectKind],
    pub rate: SampleRate,
    pub buses: &'a [(&'a str, BusId)],
    pub problems: &'a mut Problems,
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
        let mut strip = Box::new(Strip::new(id, parent, self.rate, self.settings.speakers));
        (strip.is_muted, strip.is_soloed, strip.declared) =
            (bus.mute, bus.solo, [bus.mute, bus.solo]);
        let mut layout = Layout {
            id,
            name: bus.name.clone(),
            hash: NameHash::of(&bus.name),
            parent,
            meter: strip.meter.cell.clone(),
            knobs: Vec::new(),
            wiring: Vec::new(),
            added: None,
            sends: Vec::new(),
            effects: Vec::new(),
            bypassed: Vec::new(),
            watched: Vec::new(),
        };

        let gain = EffectSetting::new("gain", 1.0, 0.0..=*Gain::RANGE.end() as f32);
        strip.knobs.push(self.knob(&gain, &bus.volume, &at("volume")));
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
        let plain = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
        // The user's kinds come last, and may stand in for built-in ones.
        let Some(kind) = self.kinds.iter().rfind(|kind| plain(kind.name()) == plain(&effect.kind))
        else {
            let hint = did_you_mean(&effect.kind, self.kinds.iter().map(EffectKind::name));
            let cause =
                format!("bypassed, as no effect {:?} is built in or registered{hint}", effect.kind);
            self.problems.warn(format!("{place}.type"), cause);
            return layout.bypassed.push(name);
        };
        for key in effect
            .settings
            .keys()
            .filter(|key| kind.settings().iter().all(|known| known.name != **key))
        {
            self.problems
                .warn(format!("{place}.{key}"), format!("unknown key{}", setting_hint(kind, key)));
        }
        let first = strip.knobs.len();
        for setting in kind.settings() {
            let default = Amount::from(setting.default);
            let amount = effect.settings.get(&setting.name).unwrap_or(&default);
            let knob = self.knob(setting, amount, &format!("{place}.{}", setting.name));
            strip.knobs.push(knob.called(&format!("{name} {} {}", kind.name(), setting.name)));
        }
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
            let key = NameHash::of(&format!("{name} {} {fixed:?}", kind.name()));
            let insert = Insert::new(effect, key, first..strip.knobs.len(), side_chain);
            layout.watched.push((name.clone(), insert.has_failed.clone()));
            strip.inserts.push(insert);
        }
        layout.effects.push((name, kind.clone(), first));
    }

    fn knob<T: Unit>(&mut self, setting: &EffectSetting, amount: &Amount<T>, place: &str) -> Knob {
        self.try_knob(setting, amount).unwrap_or_else(|cause| {
            self.problems.error(place, cause);
            Knob::new(setting, 0.0, None)
        })
    }

    fn try_knob<T: Unit>(
        &self,
        setting: &EffectSetting,
        amount: &Amount<T>,
    ) -> Result<Knob, String> {
        let checked = |value: T| {
            let value = value.number() as f32;
            setting
                .range
                .contains(&value)
                .then(|| position(setting, value))
                .ok_or_else(|| out_of_range(setting))
        };
        match amount {
            Amount::Span(span) if span.min == span.max => {
                Ok(Knob::new(setting, checked(span.min)?, None))
            }
            Amount::Curve(_) if setting.fixed => Err(FIXED.to_owned()),
            Amount::Curve(curve) if curve.parameter == DISTANCE => {
                Err("a bus has no distance".to_owned())
            }
            Amount::Curve(curve) => {
                let found = self.settings.parameter(&curve.parameter);
                let (id, parameter) =
                    found.ok_or_else(|| self.settings.no_parameter(&curve.parameter))?;
                let points = curve.points.iter().map(|(x, y)| Ok((*x, checked(*y)?)));
                let line = Polyline::new(points.collect::<Result<Vec<_>, String>>()?);
                Ok(Knob::new(setting, line.at(parameter.initial()), Some((id, line))))
            }
            _ => Err("a mixer value is a number or a curve, not a random range".to_owned()),
        }
    }
}
