//! A voice: one sound clip being read, filtered and added to buses.

mod batch;
mod filters;
mod generated;
mod listing;
mod modulation;
mod panned;
mod pool;
mod reader;
mod render;
mod standby;
mod unrolled;

use foley_core::{
    BusId, InstanceId,
    internal::{FLAT_CHANNELS, graph::Generated},
    limits::EVENT_SENDS,
};
use foley_dsp::{Ramp, Slope, Step};

use crate::playhead::Playhead;
pub(crate) use filters::Filters;
pub use listing::{ListedVoice, VoiceState};
pub(crate) use modulation::{ClipWave, GainWave, Modulation, PitchWave, Speed};
pub(crate) use panned::{Outlets, Panned};
pub(crate) use pool::{VoiceKey, VoicePool};
pub(crate) use render::{RenderContext, fold, mix};
pub(crate) use unrolled::Unrolled;

/// To the reverb of the room that a sound is in, and to that of the one which it is leaving.
pub(crate) const ROOM_SENDS: usize = 2;
/// The place among a voice's filters of the one that dulls only its direct sound.
const DIRECT: usize = 2;

/// One bus that a voice feeds, and its gain over this quantum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Feed {
    pub bus: BusId,
    pub gain: Slope,
}

/// How a voice is shared among the speakers over this quantum.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Pan {
    /// From 0 for stereo as it is, to 1 for both channels folded to a point.
    pub fold: Slope,
    pub gains: [Slope; FLAT_CHANNELS],
}

/// A voice's own bus, then its sends.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Feeds {
    count: usize,
    feeds: [Feed; 1 + EVENT_SENDS + ROOM_SENDS],
}

impl Feeds {
    pub const NONE: Self = Self {
        count: 0,
        feeds: [Feed { bus: BusId::MASTER, gain: Slope::flat(0.0) }; 1 + EVENT_SENDS + ROOM_SENDS],
    };

    pub fn push(&mut self, feed: Feed) {
        if let Some(free) = self.feeds.get_mut(self.count) {
            *free = feed;
            self.count += 1;
        }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Feed> {
        self.feeds.iter().take(self.count)
    }
}

/// What decides who keeps a voice when there are too few.
#[derive(Clone, Copy, Debug, Default)]
struct Claim {
    priority: i32,
    loudness: f32,
    /// Rises with each voice made, so the older wins a tie.
    serial: u64,
    /// It is loud enough, and its time has come.
    wanted: bool,
    /// It is in the pool's list of contenders.
    listed: bool,
    /// It is within the voice limit.
    granted: bool,
    /// It is in the pool's list of sounding voices.
    sounding: bool,
}

/// Its instance sets everything here only when something changes; between those times the voice
/// renders from the engine's frame count alone. What every quantum reads comes first.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Voice {
    pub playhead: Playhead,
    pub step: Step,
    /// The engine frame at which the instance's clock was zero.
    pub origin: i64,
    /// The clock before which it is silent, whatever its sound holds.
    pub opens_at: i64,
    /// Falls to zero as it goes virtual, and rises as it comes back.
    presence: Ramp,
    /// The clock of a quantum in which it starts from silence, and so needs no ramp to appear.
    pub clean_start: Option<i64>,
    pub is_filtered: bool,
    /// Whether `panned` is set, which is too far away to look at in every quantum.
    is_panned: bool,
    /// A live source is never resampled, since it cannot be played faster than it comes.
    is_live: bool,
    /// All the gains and fades of its clips over this quantum.
    pub gain: Slope,
    /// Their gains alone; zero until its time comes.
    pub level: f32,
    claim: Claim,
    pub unrolled: Unrolled,
    pub pan: Pan,
    pub feeds: Feeds,
    /// Quanta for which its stream has kept it waiting.
    starved: u32,
    /// The clock at which its instance stands, while that is paused.
    pub held_at: Option<i64>,
    instance: InstanceId,
    /// The node of its clip.
    pub node: u32,
    modulation: Option<modulation::ModulationKey>,
    panned: Option<Panned>,
    /// Its low-pass, its high-pass, and the low-pass of its direct sound.
    pub tones: [Option<Filters>; 3],
}

impl Voice {
    pub fn new(instance: InstanceId, unrolled: Unrolled, playhead: Playhead, step: Step) -> Self {
        Self {
            playhead,
            step,
            origin: 0,
            opens_at: 0,
            node: 0,
            pan: Pan::default(),
            presence: Ramp::at(0.0),
            clean_start: None,
            is_filtered: false,
            is_panned: false,
            is_live: matches!(unrolled.generated, Some(Generated::Live(_))),
            gain: Slope::flat(0.0),
            level: 0.0,
            claim: Claim::default(),
            unrolled,
            feeds: Feeds::NONE,
            starved: 0,
            held_at: None,
            instance,
            modulation: None,
            panned: None,
            tones: [None, None, None],
        }
    }

    pub fn is_granted(&self) -> bool {
        self.claim.granted
    }
}
