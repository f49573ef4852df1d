//! What each voice is doing, for a profiler.

use foley_core::{Gain, InstanceId};

use super::Voice;

/// Whether a voice is heard, or why it is virtual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VoiceState {
    /// It is rendered.
    Real,
    /// It would be heard, but the voice limit has gone to others.
    Outranked,
    /// Its instance or its bus is paused.
    Paused,
    /// Its time has not come, or its clips' gains are zero.
    Silent,
    /// It is too far away, or under its threshold.
    Inaudible,
}

/// One voice.
#[derive(Clone, Copy, Debug)]
pub struct ListedVoice {
    /// Whose it is.
    pub instance: InstanceId,
    /// Its leaf, in that instance's graph.
    pub node: usize,
    /// What it is doing.
    pub state: VoiceState,
    /// Its gain on the way to its bus.
    pub level: Gain,
}

impl Voice {
    pub fn listed(&self) -> ListedVoice {
        let state = match self.claim {
            _ if self.held_at.is_some() => VoiceState::Paused,
            claim if claim.wanted && claim.granted => VoiceState::Real,
            claim if claim.wanted => VoiceState::Outranked,
            _ if self.level == 0.0 => VoiceState::Silent,
            _ => VoiceState::Inaudible,
        };
        ListedVoice {
            instance: self.instance,
            node: self.node as usize,
            state,
            level: Gain(self.claim.loudness),
        }
    }
}
