//! The running clips of all instances.
//!
//! A graph is a definition; a tree is the part of it that plays now. A clip is started a little
//! before its time, at a negative position, so the resampler's output for one clip's end and the
//! next one's start add up to what the two would give as one file.

mod begin;
mod leaf;
mod release;
mod series;
mod switch;
mod walk;

use foley_core::{Seed, graph::NodeIndex};
use foley_dsp::Ramp;
use slotmap::SlotMap;

pub(crate) use walk::{ChoiceLog, Inherited, Inputs, Progress, Walk};

use crate::{
    envelope::Envelope,
    playhead::Playhead,
    voice::{VoiceBank, VoiceKey},
};

slotmap::new_key_type! { pub(crate) struct ClipKey; }

/// Pitch moves in steps of a quantum, so its shortest ramp is this many times a gain's.
pub(crate) const PITCH_DECLICKS: u32 = 4;

/// The most running clips in one instance, so that one event cannot take the whole pool.
const INSTANCE_CLIPS: usize = 2 * foley_core::limits::CLIP_NODES;

#[derive(Clone, Copy, Debug)]
enum State {
    /// Waits for its timer to reach zero.
    Pending(Playhead),
    /// Plays a sound.
    Sound(VoiceKey),
    /// Lasts until its timer reaches zero.
    Rest(Playhead),
    /// Lasts as long as its children. Holds the latest clock at which a finished one ended.
    Group(f64),
    Series(series::Turns),
    Switch(switch::Selection),
    /// Is to be removed with no further sound.
    Cancelled,
}

/// The values that a clip drew for itself when it was made.
#[derive(Clone, Copy, Debug, Default)]
struct Drawn {
    gain: f32,
    pitch: f32,
    low_pass: f32,
    high_pass: f32,
}

#[derive(Debug)]
struct Running {
    node: NodeIndex,
    /// Its place among its parent's children in the graph.
    place: usize,
    first_child: Option<ClipKey>,
    next_sibling: Option<ClipKey>,
    seed: Seed,
    drawn: Drawn,
    /// `None` until its first quantum, which starts at the target.
    gain: Option<Ramp>,
    /// Likewise.
    pitch: Option<Ramp>,
    /// Its own fades.
    envelope: Envelope,
    /// The fade-in that its parent gives it.
    entrance: Envelope,
    /// Starts no more children.
    closed: bool,
    state: State,
}

/// The top of one instance's tree.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Roots {
    /// The newest root. Older ones are fading out after a seek.
    first: Option<ClipKey>,
    clips: usize,
}

pub(crate) struct Forest {
    clips: SlotMap<ClipKey, Running>,
    capacity: usize,
    pub bank: VoiceBank,
    /// Clips that did not play because a pool was empty.
    pub skipped: u64,
}

impl Forest {
    pub fn new(capacity: usize, bank: VoiceBank) -> Self {
        Self { clips: SlotMap::with_capacity_and_key(capacity), capacity, bank, skipped: 0 }
    }

    pub fn len(&self) -> usize {
        self.clips.len()
    }

    /// Removes a whole tree.
    pub fn fell(&mut self, roots: &mut Roots) {
        self.remove_siblings(std::mem::take(roots).first);
    }

    /// Calls `visit` with each voice of a tree.
    pub fn each_voice(&mut self, roots: Roots, visit: &mut impl FnMut(&mut VoiceBank, VoiceKey)) {
        self.each_clip(roots.first, &mut |forest, key| {
            if let State::Sound(voice) = forest.clips[key].state {
                visit(&mut forest.bank, voice);
            }
            true
        });
    }

    /// Visits `first`, its siblings, and the children of each for which `visit` returns true.
    fn each_clip(
        &mut self,
        first: Option<ClipKey>,
        visit: &mut impl FnMut(&mut Self, ClipKey) -> bool,
    ) {
        let mut next = first;
        while let Some(key) = next {
            if visit(self, key) {
                self.each_clip(self.clips[key].first_child, visit);
            }
            next = self.clips[key].next_sibling;
        }
    }

    fn remove_siblings(&mut self, first: Option<ClipKey>) -> usize {
        let (mut next, mut removed) = (first, 0);
        while let Some(key) = next {
            next = self.clips[key].next_sibling;
            removed += self.remove(key);
        }
        removed
    }

    /// Removes a clip and all inside it, and returns how many that was.
    fn remove(&mut self, key: ClipKey) -> usize {
        let Some(clip) = self.clips.remove(key) else { return 0 };
        if let State::Sound(voice) = clip.state {
            self.bank.remove(voice);
        }
        1 + self.remove_siblings(clip.first_child)
    }

    fn cancel(&mut self, key: ClipKey) {
        if let State::Sound(voice) = std::mem::replace(&mut self.clips[key].state, State::Cancelled)
        {
            self.bank.remove(voice);
        }
    }
}
