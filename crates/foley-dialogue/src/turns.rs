//! Whose turn it is.

use std::collections::HashSet;

use foley_core::{Frame, Seconds, Speak, SpeechId, Utterance};

use crate::{
    Dialogue, SpeechEnd,
    speech::{Phase, Sounding, Timing},
};

/// How long a line takes to make way. The next one starts after that.
const CUT: Seconds = Seconds(0.03);

impl Sounding {
    pub(crate) fn cut(&mut self, host: &mut impl Speak) {
        host.cut(self.timing.instance, CUT);
        self.timing.end = Some(Frame(host.now().0 + host.rate().frames(CUT)));
        (self.is_cut, self.has_ended) = (true, true);
    }
}

/// When a line can start, and the speeches that have to make way for it.
struct Opening {
    frame: Frame,
    interrupts: Vec<SpeechId>,
}

impl Dialogue {
    /// How far ahead lines are started. If updates come at least this often, gaps are exact to the frame.
    pub const LOOK_AHEAD: Seconds = Seconds(0.05);

    /// Starts the lines whose turn has come or is about to. Call it once a frame.
    pub fn update(&mut self, host: &mut impl Speak) {
        if self.speeches.is_empty() {
            return;
        }
        self.follow_ends(host);
        // A channel goes to the first that waits for it, even while that one's speaker is busy elsewhere.
        let mut claimed = HashSet::new();
        for index in 0..self.speeches.len() {
            let speech = &self.speeches[index];
            let (phase, channel) = (speech.phase, speech.channel);
            if let Phase::Over(_) = phase {
                self.break_off(index, phase, host);
            } else if phase == Phase::Running
                || (phase == Phase::Waiting && !claimed.contains(&channel))
            {
                while self.take_turn(index, host) {}
            }
            self.end_if_over(index, host.now());
            let speech = &self.speeches[index];
            if speech.phase == Phase::Waiting && speech.asked_at <= host.now() {
                claimed.insert(channel);
            }
        }
        self.speeches.retain(|speech| {
            let Phase::Over(end) = speech.phase else { return true };
            self.ends.push_back((speech.id, end));
            false
        });
    }

    fn follow_ends(&mut self, host: &impl Speak) {
        for line in &mut self.sounding {
            if !line.has_ended {
                line.timing.end = host.expected_end(line.timing.instance);
            }
            let speech = self.speeches.iter_mut().find(|speech| speech.id == line.speech);
            if let Some(previous) = speech.and_then(|speech| speech.previous.as_mut())
                && previous.instance == line.timing.instance
            {
                *previous = line.timing;
            }
        }
        self.sounding.retain(|line| line.timing.end.is_none_or(|end| end > host.now()));
    }

    fn end_if_over(&mut self, index: usize, now: Frame) {
        let speech = &mut self.speeches[index];
        let is_silent = || !self.sounding.iter().any(|it| it.speech == speech.id && !it.is_cut);
        let is_late = !speech.has_started && speech.deadline.is_some_and(|last| now > last);
        speech.phase = match speech.phase {
            Phase::Over(_) => return,
            _ if speech.next == speech.turns.len() && is_silent() => {
                let refusal = speech.refusal.filter(|_| !speech.has_started);
                Phase::Over(refusal.map_or(SpeechEnd::Finished, SpeechEnd::Refused))
            }
            Phase::Waiting if is_late => Phase::Over(SpeechEnd::Dropped),
            _ => return,
        };
    }

    /// `None` while its next line has to wait for something whose end is not known.
    fn opening(&self, index: usize, host: &impl Speak) -> Option<Opening> {
        let (speech, now, rate) = (&self.speeches[index], host.now(), host.rate());
        let turn = speech.turns.get(speech.next)?;
        let mut opening = Opening { frame: now.max(speech.asked_at), interrupts: Vec::new() };
        if let Some(previous) = speech.previous {
            let gap = (turn.line.rules.gap.0 * f64::from(rate.hertz())).round() as i64;
            let after_gap = Frame(previous.end?.0.saturating_add_signed(gap));
            opening.frame = opening.frame.max(previous.start).max(after_gap);
        }
        let holders = self.speeches.iter().filter(|other| {
            other.phase == Phase::Running
                && other.channel == speech.channel
                && other.id != speech.id
                && other.next < other.turns.len()
        });
        for holder in holders {
            (holder.priority < speech.priority).then(|| opening.interrupts.push(holder.id))?;
        }
        for line in &self.sounding {
            // Lines of one conversation can overlap.
            let shares_channel =
                line.channel == speech.channel && (line.speech != speech.id || line.is_cut);
            if !shares_channel && !line.turn.has_speaker_of(turn) {
                continue;
            } else if line.priority < speech.priority && !line.is_cut {
                opening.interrupts.push(line.speech);
                opening.frame = opening.frame.max(Frame(now.0 + rate.frames(CUT)));
            } else {
                opening.frame = opening.frame.max(line.timing.end?);
            }
        }
        Some(opening)
    }

    /// Starts the next line of a speech or leaves it out, if its time is near. Returns whether it did either.
    fn take_turn(&mut self, index: usize, host: &mut impl Speak) -> bool {
        let horizon = Frame(host.now().0 + host.rate().frames(Self::LOOK_AHEAD));
        let opening = self.opening(index, host).filter(|it| it.frame <= horizon);
        let Some(Opening { frame, interrupts }) = opening else { return false };
        let speech = &self.speeches[index];
        // The fade of a line that it interrupts is no wait.
        let waited_until = if interrupts.is_empty() { frame } else { host.now() };
        if !speech.has_started && speech.deadline.is_some_and(|last| waited_until > last) {
            return false;
        }
        let (turn, is_repeat) =
            (speech.turns[speech.next].clone(), speech.turns[speech.next].has_started);
        let mut utterance = Utterance::new(speech.id, turn.line.clone(), frame);
        (utterance.actor, utterance.position) = (turn.actor, speech.position);
        let allowed = if is_repeat { Ok(()) } else { self.check(&turn, frame, host) };
        // It is started first, so that a line that is refused interrupts nobody.
        let started = allowed.and_then(|()| host.speak(&utterance));
        let speech = &mut self.speeches[index];
        speech.next += 1;
        let instance = match started {
            Ok(instance) => instance,
            Err(refusal) => {
                speech.refusal = Some(refusal);
                return true;
            }
        };
        let timing = Timing { instance, start: frame, end: None };
        (speech.phase, speech.previous) = (Phase::Running, Some(timing));
        speech.turns[speech.next - 1].has_started = true;
        speech.has_started = true;
        if let Some(next) = speech.turns.get(speech.next) {
            host.prepare(&next.line);
        }
        self.history.add(&turn.line, host.rate().seconds(frame.0).0);
        self.sounding.push(Sounding {
            speech: speech.id,
            index: speech.next - 1,
            turn,
            priority: speech.priority,
            channel: speech.channel,
            timing,
            has_ended: false,
            is_cut: false,
        });
        interrupts.into_iter().for_each(|id| self.interrupt(id, host));
        true
    }

    fn interrupt(&mut self, id: SpeechId, host: &mut impl Speak) {
        let Some(index) = self.speeches.iter().position(|speech| speech.id == id) else { return };
        let phase = match &self.speeches[index] {
            speech if speech.phase != Phase::Running => speech.phase,
            speech if speech.is_conversation => Phase::Waiting,
            _ => Phase::Over(SpeechEnd::Interrupted),
        };
        self.break_off(index, phase, host);
    }

    /// Cuts the lines of a speech short, and takes it back to the first of them.
    pub(crate) fn break_off(&mut self, index: usize, phase: Phase, host: &mut impl Speak) {
        let speech = &mut self.speeches[index];
        for line in self.sounding.iter_mut().filter(|it| it.speech == speech.id && !it.has_ended) {
            line.cut(host);
            speech.next = speech.next.min(line.index);
        }
        (speech.phase, speech.previous) = (phase, None);
    }
}
