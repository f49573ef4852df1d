//! What only Foley's own crates use. None of it is promised.

use easy_ext::ext;
use foley_core::{
    Block, BusId, EffectKind, Gain, NameHash, ParameterState, Pitch, Problems, Refusal, Seconds,
    Sound, SoundLibrary,
    definition::Settings,
    graph::ClipGraph,
    internal::{EffectChain, EffectKindExt},
    json::Parsed,
};

use crate::{
    BusChange, BusGraph, MixerCommand, MixerControl, chain::Chain, command::Action, effects, plan,
    plan::Layout,
};

pub use crate::{place::BusPlace, plan::check_with};

/// The built-in kinds of effect.
pub fn built_in_effects() -> Vec<EffectKind> {
    effects::built_in()
}

/// A [`BusChange`] that another crate can match without a wildcard arm, so that a new kind of change
/// fails to compile wherever it is not handled.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each is the `BusChange` of the same name")]
pub enum BusSetting<'a> {
    Volume(Gain, Seconds),
    Pitch(Pitch, Seconds),
    PlayerVolume(Gain),
    Mute(bool),
    Solo(bool),
    /// With its fade, which is zero for a plain `Pause`.
    Pause(bool, Seconds),
    Send {
        to: &'a str,
        gain: Gain,
        ramp: Seconds,
    },
    Effect {
        effect: &'a str,
        key: &'a str,
        value: f32,
        ramp: Seconds,
    },
}

impl<'a> From<BusChange<'a>> for BusSetting<'a> {
    fn from(change: BusChange<'a>) -> Self {
        match change {
            BusChange::Volume(volume, ramp) => Self::Volume(volume, ramp),
            BusChange::Pitch(pitch, ramp) => Self::Pitch(pitch, ramp),
            BusChange::PlayerVolume(volume) => Self::PlayerVolume(volume),
            BusChange::Mute(is_on) => Self::Mute(is_on),
            BusChange::Solo(is_on) => Self::Solo(is_on),
            BusChange::Pause(is_on) => Self::Pause(is_on, Seconds(0.0)),
            BusChange::FadedPause(is_on, fade) => Self::Pause(is_on, fade),
            BusChange::Send(to, gain, ramp) => Self::Send { to, gain, ramp },
            BusChange::Effect(effect, key, value, ramp) => {
                Self::Effect { effect, key, value, ramp }
            }
        }
    }
}

#[ext(MixerControlExt)]
pub impl MixerControl {
    /// About how much memory the effects of one instance of `graph` take.
    fn chain_bytes(&self, graph: &ClipGraph) -> u64 {
        let own = graph
            .effects
            .iter()
            .map(|plan| plan.kind.bytes(self.chain_format(graph), &plan.first_values));
        own.fold(2 * size_of::<Block>() as u64, u64::saturating_add)
    }

    /// Makes them.
    fn make_chain(&self, graph: &ClipGraph) -> Box<dyn EffectChain> {
        Box::new(Chain::new(&graph.effects, self.chain_format(graph)))
    }

    /// The command that has a bus heard from `place`.
    fn place(&self, bus: BusId, place: BusPlace) -> Result<MixerCommand, Refusal> {
        self.layout(bus)?;
        let action = Action::Bus(bus, crate::command::StripAction::Place(place));
        place.is_valid().then_some(MixerCommand(action)).ok_or(Refusal::InvalidNumber)
    }

    /// The id of each impulse response that its buses have, and the sound that was taken for it.
    fn impulses(&self) -> impl Iterator<Item = &(String, std::sync::Arc<Sound>)> {
        self.layouts.iter().flat_map(|layout| &layout.impulses)
    }

    /// Why `bus` cannot have its send to `to` set.
    fn no_send(&self, bus: &str, to: &str) -> String {
        self.layout_named(bus).map_or_else(|cause| cause, |layout| layout.no_send(to))
    }

    /// Why `bus` cannot have this setting of an effect set.
    fn no_setting(&self, bus: &str, effect: &str, key: &str) -> String {
        self.layout_named(bus).map_or_else(|cause| cause, |layout| layout.no_setting(effect, key))
    }

    /// Makes both halves of the mixer in edited `settings`, to take over from this one through
    /// [`BusGraphExt::inherit`]. The flag says that it is wired differently, so the change could click.
    fn replan(
        &self,
        settings: &Settings,
        sounds: &mut dyn SoundLibrary,
    ) -> Parsed<(MixerControl, BusGraph, bool)> {
        let own_kinds = &self.kinds[effects::built_in().len()..];
        plan::plan(settings, own_kinds, (self.rate, self.kernels), Some(self), &mut Some(sounds))
            .and_then(|(control, graph)| {
                let is_kept =
                    |old: &Layout| control.layout(old.id).is_ok_and(|new| new.wiring == old.wiring);
                let (old, new) = (&self.settings.mixer, &settings.mixer);
                let is_same = self.layouts.iter().all(is_kept)
                    && old.ducking == new.ducking
                    && old.snapshots == new.snapshots;
                Parsed::new(Some((control, graph, !is_same)), Problems::default())
            })
    }
}

#[ext(BusGraphExt)]
pub impl BusGraph {
    /// Takes over whatever of `old` is the same: tails, ramps, and all that the game has set. It allocates
    /// and frees nothing. This graph must come from [`MixerControlExt::replan`].
    fn inherit(&mut self, old: &mut Self) {
        self.take_state_from(old);
    }

    /// Moves its values for the next quantum ahead of [`BusGraph::render`], so that voices have that quantum's
    /// pitches. Returns whether any pitch has changed.
    fn begin_quantum(&mut self, parameters: &[ParameterState]) -> bool {
        self.turn_knobs(parameters)
    }

    /// Counts so many more instances, or fewer, as holding a snapshot.
    fn hold_snapshot(&mut self, name: NameHash, more: i32) {
        self.count_holds(name, more);
    }

    /// What [`BusGraph::render`] last returned.
    fn mix(&self) -> &Block {
        &self.output
    }

    /// What a bus gave in the latest quantum; for the master, after the limiter.
    fn heard(&self, bus: BusId) -> Option<&Block> {
        self.output_of(bus)
    }
}

#[ext(MixerCommandExt)]
pub impl MixerCommand {
    /// Whether it can change what [`Buses`](foley_core::Buses) says of pauses and bypassed gains.
    fn concerns_voices(&self) -> bool {
        use crate::command::StripAction::{Mute, Pause, PlayerVolume};
        matches!(self.0, Action::Bus(_, PlayerVolume(_) | Mute(_) | Pause(..)))
    }
}
