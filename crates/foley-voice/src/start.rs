//! What an instance is started with.

use std::sync::Arc;

use foley_core::{
    BusId, Chooser, Frame, Gain, InstanceId, NameHash, Pitch, Position, Seconds, Seed,
    definition::MusicSync,
    graph::ClipGraph,
    limits::{EVENT_PARAMETERS, EVENT_SENDS},
};

use crate::{instance::RoomRoute, music::Place};

const _: () = assert!(EVENT_PARAMETERS <= u16::BITS as usize);

/// A musical unit to wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grid {
    /// The next beat.
    Beat,
    /// The first beat of the next bar.
    Bar,
}

impl Grid {
    pub(crate) fn sync(self) -> MusicSync {
        match self {
            Self::Beat => MusicSync::Beat,
            Self::Bar => MusicSync::Bars(1),
        }
    }
}

/// Everything that a new instance needs.
#[derive(Clone)]
#[non_exhaustive]
pub struct Start {
    /// Its slot must be free, and no greater than the settings' `instance_pool`.
    pub id: InstanceId,
    /// What it plays.
    pub graph: Arc<ClipGraph>,
    /// Picks its containers' children. With none, they are picked evenly, with no memory.
    pub chooser: Option<Arc<dyn Chooser>>,
    /// Decides all its random draws.
    pub seed: Seed,
    /// Rises with each start. Every order and tie follows it, never the slot.
    pub serial: u64,
    /// The frame of its first sample; at once, if that has passed.
    pub frame: Frame,
    /// Waits further, for a beat or bar of another instance.
    pub sync: Option<(InstanceId, Grid)>,
    /// Its volume.
    pub volume: Gain,
    /// Its pitch.
    pub pitch: Pitch,
    /// Its place, if the graph has an attenuation.
    pub position: Option<Position>,
    /// The way that its cone faces.
    pub direction: Option<Position>,
    /// How occluded it is, from 0 to 1, if it can be.
    pub occlusion: Option<f32>,
    /// It starts as far in as if it had started on this frame, in place of `offset`.
    pub since: Option<Frame>,
    /// How long it takes to reach its volume.
    pub fade_in: Seconds,
    /// How far in it starts.
    pub offset: Seconds,
    /// Whether it plays on while its bus is paused.
    pub ignore_pause: bool,
    /// Its bus.
    pub bus: BusId,
    /// The bus for each of the graph's sends.
    pub(crate) sends: [Option<BusId>; EVENT_SENDS],
    /// Its own value for each of the graph's parameters.
    pub(crate) parameters: [Option<f32>; EVENT_PARAMETERS],
    /// Set if its first quantum is to read `parameters` whatever has been set since. Each bit marks one
    /// of them that is not its own, but the global value from when it was posted.
    pub(crate) first_values: Option<u16>,
    /// Earlier instances with the same key are retriggered when it starts.
    pub retrigger: Option<u64>,
    /// The same for all that one rig, emitter, rule or object plays.
    pub owner: Option<u64>,
    /// The source that its live clips play, in place of their own.
    pub live: Option<NameHash>,
    /// Whether its [level](crate::Board::level) is measured.
    pub is_metered: bool,
    /// Whether it takes over from an earlier version of itself, after a hot reload.
    pub(crate) is_swap: bool,
    /// Whether it waits for its sounds, until it is released.
    pub(crate) is_held: bool,
    /// These three are what each [`Surrounding`](crate::instance::Surrounding) changes.
    pub(crate) width: f32,
    pub(crate) obstruction: f32,
    pub(crate) route: Option<RoomRoute>,
    /// Where its music starts.
    pub(crate) place: Option<Arc<Place>>,
}

impl Start {
    /// Plays `graph` at once, as it is, through the master.
    pub fn new(id: InstanceId, graph: Arc<ClipGraph>) -> Self {
        Self {
            id,
            graph,
            chooser: None,
            seed: Seed::default(),
            serial: 0,
            frame: Frame(0),
            sync: None,
            volume: Gain(1.0),
            pitch: Pitch(1.0),
            position: None,
            direction: None,
            occlusion: None,
            since: None,
            fade_in: Seconds(0.0),
            offset: Seconds(0.0),
            ignore_pause: false,
            bus: BusId::MASTER,
            sends: [None; EVENT_SENDS],
            parameters: [None; EVENT_PARAMETERS],
            first_values: None,
            retrigger: None,
            owner: None,
            live: None,
            is_metered: false,
            is_swap: false,
            is_held: false,
            width: 0.0,
            obstruction: 0.0,
            route: None,
            place: None,
        }
    }

    /// Its own value for the graph's parameter at `index`.
    pub(crate) fn own_value(&self, index: usize) -> Option<f32> {
        self.parameters[index].filter(|_| self.first_values.unwrap_or(0) >> index & 1 == 0)
    }
}
