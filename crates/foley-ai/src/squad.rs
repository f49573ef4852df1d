//! Who in a group may speak.

use foley_core::{InstanceId, Post, Refusal, Request, Seconds, internal::SecondsExt};

/// How long a bark takes to make way for another.
pub(crate) const INTERRUPTION: Seconds = Seconds(0.05);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Urgency {
    Idle,
    Effort,
    Search,
    Alert,
    Hurt,
    Death,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bark {
    pub instance: InstanceId,
    pub urgency: Urgency,
}

/// Agents who are heard together. Only so many of them bark at once, and not in chorus.
#[derive(Clone, Debug)]
pub struct Squad {
    voices: usize,
    gap: f64,
    barks: Vec<Bark>,
    /// The latest bark's urgency, and the seconds for which it still holds others back.
    hush: (Urgency, f64),
}

impl Default for Squad {
    /// Two voices, 0.4 s apart.
    fn default() -> Self {
        Self::new(2, Seconds(0.4))
    }
}

impl Squad {
    /// At most `voices` barks sound at once. For `gap` after one starts, only a more urgent one can.
    pub fn new(voices: usize, gap: Seconds) -> Self {
        Self {
            voices,
            gap: gap.elapsed(),
            barks: Vec::with_capacity(voices.min(64) + 1),
            hush: (Urgency::Idle, 0.0),
        }
    }

    /// Once a frame.
    pub fn tick(&mut self, elapsed: Seconds) {
        self.hush.1 -= elapsed.elapsed().min(self.hush.1);
    }

    /// Posts a bark if there is room for it, or a less urgent one to stop. `own` is the speaker's last.
    pub(crate) fn bark(
        &mut self,
        request: Request<'_>,
        urgency: Urgency,
        own: Option<Bark>,
        rig: &mut impl Post,
    ) -> Result<Bark, Refusal> {
        self.barks.retain(|bark| rig.is_alive(bark.instance));
        let own = own.filter(|own| rig.is_alive(own.instance));
        let others = self.barks.iter().copied().filter(|bark| Some(*bark) != own);
        let is_full = others.clone().count() >= self.voices;
        let other = others.min_by_key(|bark| bark.urgency).filter(|_| is_full);
        let in_the_way = own.into_iter().chain(other);
        if self.voices == 0 || in_the_way.clone().any(|bark| bark.urgency >= urgency) {
            return Err(Refusal::Polyphony);
        } else if self.hush.1 > 0.0 && urgency <= self.hush.0 {
            return Err(Refusal::Cooldown);
        }
        // It is posted first, so that a bark with no sound interrupts nobody.
        let bark = Bark { instance: rig.post(request)?, urgency };
        for interrupted in in_the_way {
            rig.stop(interrupted.instance, INTERRUPTION);
            self.barks.retain(|bark| *bark != interrupted);
        }
        self.barks.push(bark);
        self.hush = (urgency, self.gap);
        Ok(bark)
    }
}
