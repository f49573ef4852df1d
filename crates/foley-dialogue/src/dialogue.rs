//! What a game asks of its dialogue.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use foley_core::{
    ActorId, Clock, Frame, InstanceId, NameHash, Position, Refusal, Say, Seconds, Seed, Speak,
    SpeechId, Unit,
    definition::{Line, Lines},
    limits,
};

use crate::{
    LineEnd, Said, SpeechEnd,
    said::History,
    speech::{Phase, Sounding, Speech},
};

/// Lines that wait, lines that are being said, and lines that have been.
///
/// Each channel has one line or conversation at a time, and each speaker one line.
#[derive(Clone, Debug)]
pub struct Dialogue {
    pub(crate) lines: Arc<Lines>,
    /// The highest priority first, and then the oldest.
    pub(crate) speeches: Vec<Speech>,
    /// The oldest first.
    pub(crate) sounding: Vec<Sounding>,
    pub(crate) history: History,
    /// The speaker that each actor is cast as, and a number that rises with each casting.
    pub(crate) roles: HashMap<ActorId, (Arc<str>, u64)>,
    pub(crate) ends: VecDeque<(SpeechId, SpeechEnd)>,
    pub(crate) seed: Seed,
    castings: u64,
    latest: SpeechId,
}

impl Dialogue {
    /// The picks of its groups follow from `seed`.
    pub fn new(lines: Arc<Lines>, seed: Seed) -> Self {
        Self {
            lines,
            speeches: Vec::new(),
            sounding: Vec::new(),
            history: History::default(),
            roles: HashMap::new(),
            ends: VecDeque::new(),
            seed,
            castings: 0,
            latest: SpeechId(0),
        }
    }

    /// Takes lines that have been edited, or are in another language. Those that wait are said as they now are.
    pub fn set_lines(&mut self, lines: Arc<Lines>) {
        for turn in self.speeches.iter_mut().flat_map(|speech| &mut speech.turns) {
            if let Some(line) = lines.get(&turn.line.id) {
                turn.line = line.clone();
            }
        }
        self.lines = lines;
    }

    /// Has `actor` say the lines of `speaker`, where they are not given to another. Of a group, it then picks only those.
    pub fn cast(&mut self, actor: ActorId, speaker: Option<&str>) {
        self.castings += 1;
        match speaker.filter(|speaker| !speaker.is_empty()) {
            Some(speaker) => self.roles.insert(actor, (speaker.into(), self.castings)),
            None => self.roles.remove(&actor),
        };
    }

    /// Puts a line, a pick of a group or a conversation in its channel's queue. An [`update`](Self::update) starts it.
    pub fn say<'a>(
        &mut self,
        say: impl Into<Say<'a>>,
        actor: Option<ActorId>,
        host: &impl Speak,
    ) -> Result<SpeechId, Refusal> {
        let say = say.into();
        if !say.max_wait.is_none_or(Seconds::is_valid)
            || !say.position.is_none_or(Position::is_valid)
        {
            return Err(Refusal::InvalidNumber);
        } else if self.speeches.len() >= limits::SPEECHES {
            return Err(Refusal::Full);
        }
        let (turns, is_conversation) = self.turns_for(&say, actor, host)?;
        let (rules, now) = (&turns[0].line.rules, host.now());
        let highest = turns.iter().map(|turn| turn.line.rules.priority).max();
        let max_wait = say.max_wait.or(rules.max_wait);
        self.latest.0 += 1;
        let speech = Speech {
            id: self.latest,
            phase: Phase::Waiting,
            is_conversation,
            next: 0,
            has_started: false,
            previous: None,
            priority: say.priority.or(highest).unwrap_or(0),
            channel: NameHash::of(say.channel.unwrap_or(&rules.channel)),
            position: say.position,
            asked_at: now,
            deadline: max_wait.map(|time| Frame(now.0 + host.rate().frames(time))),
            refusal: None,
            turns,
        };
        let place = self.speeches.partition_point(|other| other.priority >= speech.priority);
        self.speeches.insert(place, speech);
        Ok(self.latest)
    }

    fn index_of(&self, id: SpeechId) -> Result<usize, Refusal> {
        let is_it = |speech: &Speech| speech.id == id && !matches!(speech.phase, Phase::Over(_));
        self.speeches.iter().position(is_it).ok_or(Refusal::Stale)
    }

    /// Cuts its present line short, and goes on to the next with no gap.
    pub fn skip(&mut self, id: SpeechId, host: &mut impl Speak) -> Result<(), Refusal> {
        let index = self.index_of(id)?;
        let speech = &mut self.speeches[index];
        let mut own = self.sounding.iter_mut().filter(|it| it.speech == id && !it.is_cut);
        match own.next() {
            Some(line) => line.cut(host),
            None if speech.phase == Phase::Running => {}
            None => speech.next = speech.turns.len().min(speech.next + 1),
        }
        // A line that overlaps the one that was skipped goes on, and so does the gap after it.
        if own.next().is_none() {
            speech.previous = None;
        }
        Ok(())
    }

    /// Cuts its present line short, and frees its channel until it is [resumed](Self::resume).
    pub fn pause(&mut self, id: SpeechId, host: &mut impl Speak) -> Result<(), Refusal> {
        self.break_off(self.index_of(id)?, Phase::Paused, host);
        Ok(())
    }

    /// Has it wait its turn again, and go on from the start of the line that it was paused in.
    pub fn resume(&mut self, id: SpeechId) -> Result<(), Refusal> {
        let index = self.index_of(id)?;
        let speech = &mut self.speeches[index];
        if speech.phase == Phase::Paused {
            (speech.phase, speech.deadline) = (Phase::Waiting, None);
        }
        Ok(())
    }

    /// Ends it, whether it waits or is being said.
    pub fn stop(&mut self, id: SpeechId, host: &mut impl Speak) -> Result<(), Refusal> {
        self.break_off(self.index_of(id)?, Phase::Over(SpeechEnd::Stopped), host);
        Ok(())
    }

    /// Ends everything that waits or is being said; or with an `actor`, all that it has a part in.
    pub fn stop_all(&mut self, actor: Option<ActorId>, host: &mut impl Speak) {
        let has_part =
            |speech: &&Speech| actor.is_none() || speech.turns.iter().any(|it| it.actor == actor);
        for id in Vec::from_iter(self.speeches.iter().filter(has_part).map(|speech| speech.id)) {
            let _ = self.stop(id, host);
        }
    }

    /// Tells it that an instance is over. One that is not a line's is ignored.
    pub fn ended(&mut self, instance: InstanceId, frame: Frame, how: LineEnd) {
        let is_it = |it: &&mut Sounding| it.timing.instance == instance && !it.has_ended;
        let Some(line) = self.sounding.iter_mut().find(is_it) else { return };
        (line.timing.end, line.has_ended) = (Some(frame), true);
        let speech = line.speech;
        if let (LineEnd::Stopped, Ok(index)) = (how, self.index_of(speech)) {
            self.speeches[index].phase = Phase::Over(SpeechEnd::Stopped);
        }
    }

    /// The line that it is saying, or else will say next; `None` once it is over.
    pub fn line_of(&self, id: SpeechId) -> Option<&Line> {
        let speech = &self.speeches[self.index_of(id).ok()?];
        let sounding = self.sounding.iter().find(|it| it.speech == id && !it.is_cut);
        Some(&sounding.map(|it| &it.turn).or(speech.turns.get(speech.next))?.line)
    }

    /// Whether anything is being said or waits to be, apart from what is paused.
    pub fn is_busy(&self) -> bool {
        self.speeches.iter().any(|speech| speech.phase != Phase::Paused)
    }

    /// The oldest end that has not been taken. Each speech has exactly one.
    pub fn take_end(&mut self) -> Option<(SpeechId, SpeechEnd)> {
        self.ends.pop_front()
    }

    /// What has been said so far.
    pub fn save(&self, clock: &impl Clock) -> Said {
        self.history.save(clock.rate().seconds(clock.now().0).0)
    }

    /// Takes `said` in place of what has been said so far. Cooldowns go on from where they were.
    pub fn restore(&mut self, said: &Said, clock: &impl Clock) {
        self.history = History::restore(said, clock.rate().seconds(clock.now().0).0);
    }
}
