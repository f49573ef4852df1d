//! Streamed voices that are paused or virtual. Their next frames are kept ready, so that they come back
//! with no gap.

use std::collections::VecDeque;

use foley_core::Sounds;
use slotmap::SlotMap;

use super::{Voice, VoiceKey, render::RenderContext};

/// Each virtual one costs its decoding, so only so many are kept ready.
const MOST: usize = 64;

/// The one that was heard most recently comes last.
pub(super) struct Standby(VecDeque<VoiceKey>);

impl Standby {
    pub fn new() -> Self {
        Self(VecDeque::with_capacity(MOST))
    }

    /// Adds a voice that has yet to be heard, if there is room.
    pub fn add_new(&mut self, key: VoiceKey) {
        if self.0.len() < MOST {
            self.0.push_front(key);
        }
    }

    /// Adds one that has just fallen silent, if need be in place of the one that has been silent longest.
    pub fn add_silenced(&mut self, key: VoiceKey) {
        if self.0.len() == MOST {
            self.0.pop_front();
        }
        self.0.push_back(key);
    }

    pub fn read_ahead(
        &mut self,
        voices: &SlotMap<VoiceKey, Voice>,
        now: u64,
        context: &RenderContext,
        sounds: &mut impl Sounds,
    ) {
        self.0.retain(|key| {
            let silent = voices.get(*key).filter(|voice| !voice.claim.sounding);
            silent
                .inspect(|voice| {
                    let clock = voice.held_at.unwrap_or(now as i64 - voice.origin);
                    voice.read_ahead(voice.playhead.next_frame(clock) - 1, context, sounds);
                })
                .is_some()
        });
    }
}
