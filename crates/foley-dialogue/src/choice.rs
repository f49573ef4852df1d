//! Which lines a name stands for, and who says them.

use std::sync::Arc;

use foley_core::{ActorId, Frame, NameHash, Refusal, Rng, Say, Speak, definition::Line};

use crate::{Dialogue, speech::Turn};

impl Dialogue {
    /// The turns for `say`, and whether they are a conversation.
    pub(crate) fn turns_for(
        &self,
        say: &Say<'_>,
        actor: Option<ActorId>,
        host: &impl Speak,
    ) -> Result<(Vec<Turn>, bool), Refusal> {
        let turn = |line: &Arc<Line>, actor: Option<ActorId>| Turn {
            line: line.clone(),
            actor: actor.or_else(|| self.actor_for(&line.speaker)),
            has_started: false,
        };
        if let Some(line) = self.lines.get(say.name) {
            let turn = turn(line, actor);
            self.check(&turn, host.now(), host)?;
            return Ok((vec![turn], false));
        }
        let role = actor.and_then(|actor| self.roles.get(&actor)).map(|(speaker, _)| speaker);
        if let Some(group) = self.lines.group(say.name) {
            let is_theirs = |line: &&Arc<Line>| {
                line.speaker.is_empty() || role.is_none_or(|it| *it == line.speaker)
            };
            let candidates = group.iter().filter(is_theirs).map(|line| turn(line, actor));
            return Ok((vec![self.pick(say.name, candidates, host)?], false));
        }
        let lines = self.lines.conversation(say.name).ok_or(Refusal::UnknownName)?;
        let first = say.from.map_or(Some(0), |id| lines.iter().position(|line| *line.id == *id));
        let lines = &lines[first.ok_or(Refusal::UnknownName)?..];
        // An actor with no role takes the lines that nobody else has been cast for.
        let takes = |line: &Line| {
            role.map_or_else(|| self.actor_for(&line.speaker).is_none(), |it| *it == line.speaker)
        };
        let turns = Vec::from_iter(lines.iter().map(|it| turn(it, actor.filter(|_| takes(it)))));
        let checks = turns.iter().map(|turn| self.check(turn, host.now(), host));
        checks.reduce(Result::or).unwrap_or(Err(Refusal::NoLine))?;
        Ok((turns, true))
    }

    /// The actor that was last cast as `speaker`.
    fn actor_for(&self, speaker: &str) -> Option<ActorId> {
        let cast = self.roles.iter().filter(|(_, (role, _))| **role == *speaker);
        cast.max_by_key(|(_, (_, order))| *order).map(|(actor, _)| *actor)
    }

    /// Whether its rules let a line start at `frame`.
    pub(crate) fn check(
        &self,
        turn: &Turn,
        frame: Frame,
        host: &impl Speak,
    ) -> Result<(), Refusal> {
        let Turn { line, actor, .. } = turn;
        let is_used_up = line.rules.once && self.history.times(&line.id) > 0;
        if is_used_up || !line.rules.conditions.iter().all(|it| host.holds(it, *actor)) {
            Err(Refusal::NoLine)
        } else if self.history.is_cooling(line, host.rate().seconds(frame.0).0) {
            Err(Refusal::Cooldown)
        } else {
            Ok(())
        }
    }

    /// Of those that can be said and have the most conditions: one that never has been, or else one of the half that
    /// were said longest ago.
    fn pick(
        &self,
        group: &str,
        candidates: impl Iterator<Item = Turn>,
        host: &impl Speak,
    ) -> Result<Turn, Refusal> {
        let (mut fitting, mut refusal) = (Vec::new(), Refusal::NoLine);
        for turn in candidates {
            match self.check(&turn, host.now(), host) {
                Ok(()) => fitting.push(turn),
                Err(Refusal::Cooldown) => refusal = Refusal::Cooldown,
                Err(_) => {}
            }
        }
        // A line that waits its turn counts as the latest, and as said if it has a rule against repeats.
        let waits_as = |turn: &Turn| {
            let mut waiting =
                self.speeches.iter().filter(|it| !it.has_started && !it.is_conversation);
            waiting.rfind(|it| it.turns[0].line.id == turn.line.id).map(|it| it.id.0)
        };
        let can_repeat = |turn: &Turn| !turn.line.rules.once && turn.line.rules.cooldown.0 == 0.0;
        fitting.retain(|turn| can_repeat(turn) || waits_as(turn).is_none());
        let fit = |turn: &Turn| turn.line.rules.conditions.len();
        let best = fitting.iter().map(fit).max().ok_or(refusal)?;
        fitting.retain(|turn| fit(turn) == best);

        let recency = |turn: &Turn| (waits_as(turn), self.history.order(&turn.line));
        fitting.sort_by_cached_key(recency);
        let choices = match fitting.partition_point(|turn| recency(turn) == (None, 0)) {
            0 => fitting.len().div_ceil(2),
            unsaid => unsaid,
        };
        let seed = self.seed.branch(NameHash::of(group).bits()).branch(self.history.count);
        Ok(fitting.swap_remove((Rng::new(seed).unit() * choices as f64) as usize))
    }
}
