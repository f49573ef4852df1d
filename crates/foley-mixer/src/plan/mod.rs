//! From the mixer's definition to its two halves, with every name checked.

mod bus;
mod order;

use foley_core::{
    BusId, Buses, EffectKind, Problems, SampleRate,
    definition::{Bus, Mixer, Settings, Snapshot},
    did_you_mean,
    json::{Document, Parsed},
    limits,
};
use foley_dsp::{Kernels, Ramp};

pub(crate) use bus::{BusPlanner, Layout};

use crate::{
    BusGraph, MixerCommand, MixerControl,
    command::Action,
    duck::Ducker,
    knob::{FADER, Overlay, position},
};

const DEFAULT_BUSES: [&str; 5] = ["music", "effects", "ambient", "voice", "ui"];

/// The names of a mixer's buses, the master first.
pub fn bus_names(mixer: &Mixer) -> Vec<String> {
    buses(mixer).into_iter().map(|(bus, _)| bus.name).collect()
}

/// Every error and warning in the mixer of `settings`, given the user's own kinds of effect.
pub fn check(settings: &Settings, kinds: &[EffectKind]) -> Problems {
    plan(settings, kinds, SampleRate::default(), Kernels::detect(), None).problems
}

/// Each bus with its place in the file, the master first. A bus's index is its slot.
fn buses(mixer: &Mixer) -> Vec<(Bus, String)> {
    let declared =
        mixer.buses.iter().enumerate().map(|(index, bus)| (bus.clone(), format!("buses[{index}]")));
    let (master, mut others): (Vec<_>, Vec<_>) =
        declared.partition(|(bus, _)| bus.name == Bus::MASTER);
    let implied = |name| (Bus::new(name), String::new());
    if others.is_empty() {
        others = DEFAULT_BUSES.map(implied).into();
    }
    others.insert(0, master.into_iter().next().unwrap_or_else(|| implied(Bus::MASTER)));
    others
}

pub(crate) fn no_bus<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("no bus {name:?}{}", did_you_mean(name, known))
}

/// Gives each of `buses` its id. Those of an `earlier` mixer keep theirs, and stay even if the file has
/// dropped them, since sounds may be playing through them.
fn identify(buses: &mut Vec<(Bus, String)>, earlier: Option<&MixerControl>) -> Vec<BusId> {
    let Some(earlier) = earlier else {
        return (0..buses.len() as u32).map(|slot| BusId::new(slot, 0)).collect();
    };
    for layout in &earlier.layouts {
        if buses.iter().all(|(bus, _)| bus.name != layout.name) {
            buses.push((
                layout.added.clone().unwrap_or_else(|| Bus::new(&layout.name)),
                String::new(),
            ));
        }
    }
    let mut free =
        (0..).filter(|slot| earlier.layouts.iter().all(|it| it.id.slot() != *slot as usize));
    let mut fresh = || BusId::new(free.next().unwrap_or_default(), earlier.generation + 1);
    buses
        .iter()
        .map(|(bus, _)| earlier.layout_named(&bus.name).map_or_else(|_| fresh(), |it| it.id))
        .collect()
}

pub(crate) fn plan(
    settings: &Settings,
    kinds: &[EffectKind],
    rate: SampleRate,
    kernels: Kernels,
    earlier: Option<&MixerControl>,
) -> Parsed<(MixerControl, BusGraph)> {
    let faults = settings.validate();
    if faults.has_errors() {
        return Parsed::new(None, faults);
    }
    let (mixer, mut problems) = (&settings.mixer, Problems::default());
    let mut buses = buses(mixer);
    let ids = identify(&mut buses, earlier);
    if buses.len() > limits::BUSES {
        problems.error(
            "buses",
            format!("with those that are playing, past the limit of {} buses", limits::BUSES),
        );
        return Parsed::new(None, problems);
    }
    let ids: Vec<_> = buses.iter().map(|(bus, _)| bus.name.as_str()).zip(ids).collect();
    let mut control = MixerControl::empty(settings, kinds, rate, kernels);
    control.generation = earlier.map_or(0, |earlier| earlier.generation + 1);
    let mut strips: Vec<_> = (0..limits::BUSES).map(|_| None).collect();
    for ((bus, place), (_, id)) in buses.iter().zip(&ids) {
        let (strip, mut layout) = control.planner(&ids, &mut problems).plan(bus, *id, place);
        layout.added =
            earlier.and_then(|earlier| earlier.layout_named(&bus.name).ok()?.added.clone());
        control.adopt(layout);
        strips[id.slot()] = Some(strip);
    }

    let mut graph = BusGraph::new(rate, settings.speakers, kernels, mixer.limiter);
    match order::sinks_first(&strips) {
        Ok(order) => {
            let strips = order.into_iter().filter_map(|slot| strips[slot].take());
            strips.for_each(|strip| graph.apply(MixerCommand(Action::Add(strip))));
        }
        Err(cycle) => {
            let index = |slot: &usize| ids.iter().position(|(_, id)| id.slot() == *slot);
            let cycle: Vec<_> = cycle.iter().filter_map(index).collect();
            let names: Vec<_> = cycle.iter().map(|slot| ids[*slot].0).collect();
            let place = cycle.iter().map(|slot| &buses[*slot].1).find(|place| !place.is_empty());
            let cause = format!("parents and sends form a cycle: {}", names.join(" -> "));
            problems.error(place.cloned().unwrap_or_default(), cause);
        }
    }

    for (index, rule) in mixer.ducking.iter().enumerate() {
        let mut find = |key: &str, name: &str| {
            let found = control
                .layout_named(name)
                .map_err(|cause| problems.error(format!("ducking[{index}].{key}"), cause));
            found.ok().map(|layout| layout.id)
        };
        let Some((when, duck)) = find("when", &rule.when).zip(find("duck", &rule.duck)) else {
            continue;
        };
        if graph.is_within(when, duck) {
            let cause =
                format!("{:?} would duck itself, as it plays through {:?}", rule.when, rule.duck);
            problems.warn(format!("ducking[{index}]"), cause);
        }
        graph.duckers.push(Ducker::new(rule, when, duck, rate));
    }

    let mut snapshots: Vec<_> = mixer.snapshots.iter().enumerate().collect();
    snapshots.sort_by_key(|(_, snapshot)| snapshot.priority);
    for (index, snapshot) in snapshots {
        graph.overlays.push(overlay(
            snapshot,
            &format!("snapshots[{index}]"),
            &control,
            &mut problems,
        ));
        control.snapshots.push(snapshot.clone());
    }
    Parsed::new(Some((control, graph)), problems)
}

fn overlay(
    snapshot: &Snapshot,
    place: &str,
    control: &MixerControl,
    problems: &mut Problems,
) -> Overlay {
    let mut positions = Vec::new();
    for (name, changes) in &snapshot.buses {
        let place = format!("{place}.buses.{name}");
        let Ok(layout) = control.layout_named(name).map_err(|cause| problems.error(&place, cause))
        else {
            continue;
        };
        positions.extend(changes.volume.map(|volume| (layout.id, FADER, volume.0)));
        for (to, gain) in &changes.sends {
            match layout.send(to) {
                Some(knob) => positions.push((layout.id, knob, gain.0)),
                None => problems.error(
                    format!("{place}.sends.{to}"),
                    format!("{name:?} has no send to {to:?}"),
                ),
            }
        }
        for (effect, settings) in
            changes.effects.iter().filter(|(effect, _)| !layout.bypassed.contains(effect))
        {
            for (key, value) in settings {
                let place = format!("{place}.effects.{effect}.{key}");
                match layout.setting(effect, key) {
                    None => problems.error(place, layout.no_setting(effect, key)),
                    Some((_, setting)) if setting.fixed => problems.error(place, bus::FIXED),
                    Some((_, setting)) if !setting.range.contains(value) => {
                        problems.error(place, bus::out_of_range(setting))
                    }
                    Some((knob, setting)) => {
                        positions.push((layout.id, knob, position(setting, *value)))
                    }
                }
            }
        }
    }
    Overlay { name: foley_core::NameHash::of(&snapshot.name), weight: Ramp::at(0.0), positions }
}
