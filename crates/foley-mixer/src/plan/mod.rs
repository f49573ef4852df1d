//! From the mixer's definition to its two halves, with every name checked.

mod bus;
pub(crate) mod memory;
mod order;
pub(crate) mod snapshots;

use foley_core::{
    BusId, Buses, EffectKind, Problems, SampleRate, SoundLibrary,
    definition::{Bus, Mixer, Settings},
    json::{Document, Parsed},
    limits,
};
use foley_dsp::Kernels;
use foley_json::internal::did_you_mean;

use crate::{BusGraph, MixerCommand, MixerControl, command::Action, duck::Ducker};
pub(crate) use bus::{BusPlanner, Layout};

/// The engine mixes at the rate of the player's device, and some run this fast.
const FAST_DEVICE_HERTZ: u32 = 192_000;
const DEFAULT_BUSES: [&str; 5] = ["music", "effects", "ambient", "voice", "ui"];

/// The names of a mixer's buses, the master first.
pub fn bus_names(mixer: &Mixer) -> Vec<String> {
    buses(mixer).into_iter().map(|(bus, _)| bus.name).collect()
}

/// Where impulse responses are found. With none, convolutions are bypassed.
pub(crate) type Library<'a> = Option<&'a mut dyn SoundLibrary>;

/// Every error and warning in the mixer of `settings`, given the user's own kinds of effect. It looks for no sound.
pub fn check(settings: &Settings, kinds: &[EffectKind]) -> Problems {
    check_with(settings, kinds, None)
}

/// The same, with its impulse responses looked for among `sounds`.
pub fn check_with(settings: &Settings, kinds: &[EffectKind], mut sounds: Library<'_>) -> Problems {
    let output = (SampleRate::default(), Kernels::detect());
    let mut problems = plan(settings, kinds, output, None, &mut sounds).problems;
    if !problems.has_errors() {
        let fast = SampleRate::new(FAST_DEVICE_HERTZ).unwrap_or_default();
        let (control, buses) =
            (MixerControl::empty(settings, kinds, fast, Kernels::detect()), buses(&settings.mixer));
        for fault in memory::check(
            0,
            buses.iter().map(|(bus, place)| (bus, place.as_str())),
            &control,
            &mut sounds,
        ) {
            problems.warn(fault.place, fault.message);
        }
    }
    problems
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
            let mut bus = layout.added.clone().unwrap_or_else(|| Bus::new(&layout.name));
            // The game may have removed a bus that this one was added with a way to.
            let is_there = |name: &str| earlier.layout_named(name).is_ok();
            bus.sends.retain(|send| is_there(&send.to));
            bus.effects
                .iter_mut()
                .for_each(|effect| _ = effect.side_chain.take_if(|it| !is_there(it)));
            buses.push((bus, String::new()));
        }
    }
    let taken = earlier.layouts.iter().map(|it| &it.id).chain(&earlier.retiring);
    let mut free = (0..).filter(|slot| taken.clone().all(|id| id.slot() != *slot as usize));
    let mut fresh = || BusId::new(free.next().unwrap_or_default(), earlier.generation + 1);
    buses
        .iter()
        .map(|(bus, _)| earlier.layout_named(&bus.name).map_or_else(|_| fresh(), |it| it.id))
        .collect()
}

pub(crate) fn plan(
    settings: &Settings,
    kinds: &[EffectKind],
    (rate, kernels): (SampleRate, Kernels),
    earlier: Option<&MixerControl>,
    sounds: &mut Library<'_>,
) -> Parsed<(MixerControl, BusGraph)> {
    let faults = settings.validate();
    if faults.has_errors() {
        return Parsed::new(None, faults);
    }
    let (mixer, mut problems) = (&settings.mixer, Problems::default());
    let mut buses = buses(mixer);
    let ids = identify(&mut buses, earlier);
    let retiring = earlier.map(|earlier| earlier.retiring.clone()).unwrap_or_default();
    if buses.len() + retiring.len() > limits::BUSES {
        let others = if earlier.is_some() { "those that are playing" } else { "the master" };
        problems
            .error("buses", format!("with {others}, past the limit of {} buses", limits::BUSES));
        return Parsed::new(None, problems);
    }
    let ids: Vec<_> = buses.iter().map(|(bus, _)| bus.name.as_str()).zip(ids).collect();
    let mut control = MixerControl::empty(settings, kinds, rate, kernels);
    control.generation = earlier.map_or(0, |earlier| earlier.generation + 1);
    control.retiring = retiring;
    problems.extend(memory::check(
        0,
        buses.iter().map(|(bus, place)| (bus, place.as_str())),
        &control,
        sounds,
    ));
    if problems.has_errors() {
        return Parsed::new(None, problems);
    }
    let mut strips: Vec<_> = (0..limits::BUSES).map(|_| None).collect();
    for ((bus, place), (_, id)) in buses.iter().zip(&ids) {
        let (mut strip, mut layout) =
            control.planner(&ids, &mut problems, sounds).plan(bus, *id, place);
        strip.overrides = snapshots::overrides(mixer, &layout, &mut problems);
        layout.added =
            earlier.and_then(|earlier| earlier.layout_named(&bus.name).ok()?.added.clone());
        layout.bytes = memory::of_bus(bus, &control, sounds);
        control.adopt(layout);
        strips[id.slot()] = Some(strip);
    }

    let mut graph = BusGraph::new(rate, settings.speakers, kernels, mixer.limiter);
    graph.set_listening(settings.listening);
    graph.duckers = mixer.ducking.iter().map(|rule| Ducker::new(rule, rate)).collect();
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
            let found = control.layout_named(name).map_err(|cause| {
                problems.warn(format!("ducking[{index}].{key}"), until_added(&cause))
            });
            found.ok().map(|layout| layout.id)
        };
        if let Some((when, duck)) = find("when", &rule.when).zip(find("duck", &rule.duck))
            && graph.is_within(when, duck)
        {
            let cause =
                format!("{:?} would duck itself, as it plays through {:?}", rule.when, rule.duck);
            problems.warn(format!("ducking[{index}]"), cause);
        }
    }
    for (index, snapshot) in snapshots::in_order(mixer) {
        for (name, cause) in
            snapshot.buses.keys().filter_map(|name| Some((name, control.layout_named(name).err()?)))
        {
            problems.warn(format!("snapshots[{index}].buses.{name}"), until_added(&cause));
        }
        graph.overlays.push(snapshots::overlay(snapshot));
        control.snapshots.push(snapshot.clone());
    }
    Parsed::new(Some((control, graph)), problems)
}

fn until_added(no_bus: &str) -> String {
    format!("does nothing until the game adds it, as there is {no_bus}")
}
