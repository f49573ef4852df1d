//! What the game's side tells instances.

use std::sync::Arc;

use foley_core::{
    BusId, Chooser, Frame, Gain, InstanceId, ParameterId, Pitch, Position, Seconds, Seed,
    definition::Fade,
    graph::ClipGraph,
    limits::{EVENT_PARAMETERS, EVENT_SENDS},
};

/// A musical unit to wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grid {
    /// The next beat.
    Beat,
    /// The first beat of the next bar.
    Bar,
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
    #[doc(hidden)]
    pub sends: [Option<BusId>; EVENT_SENDS],
    /// Its own value for each of the graph's parameters.
    #[doc(hidden)]
    pub parameters: [Option<f32>; EVENT_PARAMETERS],
    /// Earlier instances with the same key are retriggered when it starts.
    pub retrigger: Option<u64>,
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
            retrigger: None,
        }
    }
}

/// A change to an instance. Each time is a ramp, and is stretched if it would click.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// Ends it over this fade, or with its clips' own.
    Stop(Option<Fade>),
    /// Fades it out and holds its playhead.
    Pause(Seconds),
    /// Fades it back in.
    Resume(Seconds),
    /// Moves its playhead to this time since its start.
    Seek(Seconds),
    /// Sets its volume.
    Volume(Gain, Seconds),
    /// Sets its pitch.
    Pitch(Pitch, Seconds),
    /// Moves it.
    Position(Position),
    /// Turns its cone.
    Direction(Position),
    /// Sets its occlusion, from 0 to 1.
    Occlusion(f32, Seconds),
    /// Gives it a value of its own for a parameter.
    Parameter(ParameterId, f32),
}
