//! What passes between the mixer's two halves.

use foley_core::{BusId, Gain, NameHash, Pitch, Seconds};

use crate::strip::Strip;

/// A change to a bus. Each time is a ramp, and is stretched if it would click.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BusChange<'a> {
    /// Moves its fader.
    Volume(Gain, Seconds),
    /// Sets the player's own volume: a separate factor that no snapshot or duck touches.
    PlayerVolume(Gain),
    /// Silences it and its sends, or lets them sound again.
    Mute(bool),
    /// While any bus is soloed, only those buses are heard, with what feeds them and what they feed.
    Solo(bool),
    /// Holds the playheads of the instances on it and under it, or lets them go on.
    Pause(bool),
    /// The same, and they fade out before they hold, or in as they go on.
    FadedPause(bool, Seconds),
    /// Sets the level of its send to the named bus.
    Send(&'a str, Gain, Seconds),
    /// Sets the named setting, the second text, of the named effect, the first.
    Effect(&'a str, &'a str, f32, Seconds),
    /// Scales the speed of the instances on it and under it.
    Pitch(Pitch, Seconds),
}

/// A checked change, on its way to [`BusGraph::apply`](crate::BusGraph::apply).
pub struct MixerCommand(pub(crate) Action);

pub(crate) enum Action {
    Bus(BusId, StripAction),
    Add(Box<Strip>),
    Remove(BusId),
    /// By name, as a reload may change the order of snapshots before a scheduled one takes hold.
    Snapshot {
        name: NameHash,
        intensity: f32,
        fade: Seconds,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum StripAction {
    Turn { knob: NameHash, position: f32, ramp: Seconds },
    PlayerVolume(f32),
    Mute(bool),
    Solo(bool),
    Pause(bool, Seconds),
    Place(crate::place::BusPlace),
}

/// A removed bus, on its way back to [`MixerControl::release`](crate::MixerControl::release).
pub struct RetiredBus(pub(crate) Box<Strip>);
