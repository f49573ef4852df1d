//! What a replica is sent. A packet is any number of items. Both ends are one build, so there is no version.

use borsh::{BorshDeserialize, BorshSerialize};
use foley_core::{NameHash, Sound, graph::ClipGraph, internal::graph::Control};
use foley_spatial::Head;

/// Stands for a sound or a streamed file that has been sent.
#[derive(Clone, Copy, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub(super) struct ContentId(pub u64);

#[derive(BorshSerialize, BorshDeserialize)]
pub(super) enum Item {
    Content(Content),
    /// The head for the next item that needs one.
    Head(Vec<u8>),
    /// A sound that buses name as their impulse response.
    Impulse(String, ContentId),
    /// `foley.json`, for the next `Open` or `Reload`.
    Settings(String),
    /// Starts an engine that mixes at this rate.
    Open(u32),
    Define(u32, Box<Definition>),
    Undefine(u32),
    ForgetMemories(Vec<u64>),
    /// What a live source gave, as the JSON of a step.
    Live(Vec<u8>),
    Command(Command),
}

/// Each stands for one message to the game's own renderer.
#[derive(BorshSerialize, BorshDeserialize)]
pub(super) enum Command {
    Step {
        serial: u64,
        frame: u64,
        json: Vec<u8>,
    },
    Reload {
        has_new_head: bool,
    },
    /// One that changes nothing that is heard.
    Nothing,
}

/// A sound or a file, in pieces. One is complete before the next begins.
#[derive(BorshSerialize, BorshDeserialize)]
pub(super) enum Content {
    BeginFile { bytes: usize },
    FileBytes(Vec<u8>),
    EndFile(ContentId, [u8; 2]),
    BeginSound { emptied: Box<Sound>, frames: usize, file: Option<ContentId> },
    Samples { channel: usize, bytes: Vec<u8> },
    EndSound(ContentId),
    Forget(ContentId),
}

/// A graph, and what its encoding leaves out.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(super) struct Definition {
    pub graph: ClipGraph,
    /// The sound and the seam of each leaf, in order.
    pub sounds: Vec<(ContentId, Option<ContentId>)>,
    pub effects: Vec<Effect>,
}

/// An `EffectPlan` whose kind goes by name.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(super) struct Effect {
    pub name: String,
    pub kind: String,
    pub side_chain: Option<NameHash>,
    pub impulse: Option<(String, ContentId)>,
    pub settings: Vec<Control>,
    pub first_values: Vec<f32>,
}

impl Item {
    pub fn of_head(head: &Head) -> Self {
        Self::Head(borsh::to_vec(head).unwrap_or_default())
    }

    pub fn add_to(&self, packet: &mut Vec<u8>) {
        let length = packet.len();
        // It fails only on a NaN, which no checked value is.
        if self.serialize(packet).is_err() {
            packet.truncate(length);
        }
    }
}
