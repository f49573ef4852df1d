//! Music clips: following the parameter, and making each segment's clip in time.

use foley_core::{
    QUANTUM, Seed,
    definition::MusicSync,
    internal::graph::{Graph, NodeIndex, Score},
    limits::{MUSIC_STEMS, STINGER_NAMES},
};

use super::{ClipKey, ClipTrees, Inherited, Progress, Roots, State, Walk, stems::Gate};
use crate::{
    MusicReport, Report,
    envelope::Segment,
    music::{Arrival, Goal, MusicEvent, MusicPlan, Timing, Turn},
    playhead::{Playhead, timer_step},
};

slotmap::new_key_type! { pub(crate) struct MusicKey; }

/// Seconds. A clip is made so long before it is heard, so that a stream can be read from its middle.
const MADE_AHEAD: f64 = 0.5;

/// What the game has asked of an instance's music, and it has yet to take up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MusicRequests {
    /// A bit for each of the graph's stingers.
    pub stingers: u32,
    /// Whether the place that the instance was started with still applies.
    pub is_placed: bool,
}

#[derive(Debug)]
pub(crate) struct RunningMusic {
    pub score: usize,
    /// Its own time.
    pub elapsed: Playhead,
    pub plan: MusicPlan,
    /// Where it was last asked to go, and whether the way there is planned.
    goal: Option<(Goal, bool)>,
    /// The fade-in that has begun last, with its time. Fades run on the clock, not on the music's own time.
    rise: Option<(f64, Segment)>,
    /// The clock at which its last clip ended.
    ended_at: f64,
    pub(super) is_new: bool,
    pub(super) gates: [Gate; MUSIC_STEMS],
    /// For each name, the time of the last stinger's entry.
    pub(super) stung_at: [f64; STINGER_NAMES],
}

impl RunningMusic {
    /// The output frames from `clock` to one of its own times.
    pub fn until(&self, clock: i64, time: f64) -> f64 {
        if time.is_finite() { self.elapsed.until(clock, time.round() as i64) } else { time }
    }

    /// The first whole frame of its own time that has not been passed at `clock`.
    pub(super) fn time_at(&self, clock: i64) -> f64 {
        self.elapsed.next_frame(clock) as f64
    }

    /// The output frames from `clock` to its next point of this kind, if that is planned.
    pub fn until_next(
        &self,
        graph: &Graph,
        timing: Timing<'_>,
        sync: &MusicSync,
        clock: i64,
    ) -> Option<f64> {
        Some(self.until(clock, self.plan.point(timing, graph, sync, self.time_at(clock))?))
    }
}

impl ClipTrees {
    /// The music whose beat an instance has, with its number in the pool.
    pub fn leading_music(&self, roots: Roots) -> Option<(usize, &RunningMusic)> {
        let key = roots.music?;
        // The low half of a key is its slot, from 1.
        Some((slotmap::Key::data(&key).as_ffi() as u32 as usize - 1, self.music.get(key)?))
    }
}

/// The music clip that is being advanced.
#[derive(Clone, Copy)]
pub(super) struct Playing<'a> {
    pub key: MusicKey,
    pub clip: ClipKey,
    pub timing: Timing<'a>,
    pub speed: f64,
    /// The first whole frame of its own time that can be heard in this quantum.
    pub now: f64,
    /// The score's look-ahead, in its own time.
    look_ahead: f64,
    /// How long before a downbeat the ramp into the middle of a clip starts. It is part of that look-ahead.
    ramp: f64,
}

impl<'a> Walk<'a> {
    fn wanted_piece(&self, score: &Score) -> usize {
        score.piece_for(score.input.map_or(0.0, |(input, _)| self.inputs.state(input).target))
    }

    pub(super) fn begin_music(
        &mut self,
        index: usize,
        seed: Seed,
        elapsed: Playhead,
        speed: f64,
    ) -> State {
        if self.trees.music.len() >= foley_core::limits::PLAYING_MUSIC {
            self.trees.skipped += 1;
            return State::Cancelled;
        }
        let score = &self.graph.scores[index];
        let timing = Timing::new(score, self.rate);
        let place = self
            .place
            .filter(|place| place.score == index && std::mem::take(&mut self.requests.is_placed));
        let plan = match place {
            Some(place) => {
                let lead = place.anchor.map_or_else(
                    || elapsed.until(self.clock, 0).max(0.0) + timing.frames(score.look_ahead),
                    |anchor| {
                        self.timeline.playhead.until(self.clock, self.rate.frames(anchor) as i64)
                    },
                );
                MusicPlan::at_place(
                    timing,
                    place,
                    ((lead - elapsed.until(self.clock, 0)) * speed).round(),
                )
            }
            None => MusicPlan::new(timing, self.wanted_piece(score), seed.0 as u32),
        };
        let key = self.trees.music.insert(RunningMusic {
            score: index,
            elapsed,
            plan,
            goal: None,
            rise: None,
            ended_at: f64::NEG_INFINITY,
            is_new: true,
            gates: Default::default(),
            stung_at: [f64::NEG_INFINITY; STINGER_NAMES],
        });
        self.roots.music = Some(key);
        State::Music(key)
    }

    pub(super) fn advance_music(
        &mut self,
        clip: ClipKey,
        key: MusicKey,
        own: &Inherited,
    ) -> Progress {
        let (clock, is_closed) = (self.clock, self.trees.clips[clip].closed);
        if !own.is_leaving && !is_closed && self.trees.leading_music(*self.roots).is_none() {
            self.roots.music = Some(key);
        }
        let music = &mut self.trees.music[key];
        music.elapsed.set_step(clock, timer_step(own.speed));
        let timing = Timing::new(&self.graph.scores[music.score], self.rate);
        let now = music.time_at(clock.max(own.opens_at.ceil() as i64));
        let look_ahead = timing.frames(timing.score.look_ahead * own.speed).ceil();
        let ramp = f64::from(self.trees.pool.context.declick + 1) * QUANTUM as f64 * own.speed;
        let ramp = ramp.ceil().min(look_ahead);
        let playing = Playing { key, clip, timing, speed: own.speed, now, look_ahead, ramp };

        // A finish leads to the ending. The loops in a segment must not take it for their own.
        let finish_at = self.finish_at.take();
        if !is_closed {
            self.take_turns(playing, finish_at.is_some());
            self.follow_stems(playing);
            self.play_stingers(playing);
        }
        let (mut latest_end, mut ended_at) = (f64::NEG_INFINITY, self.trees.music[key].ended_at);
        self.advance_children(clip, own, |_, child| {
            latest_end = latest_end.max(child.end);
            if child.is_done {
                ended_at = ended_at.max(clock as f64 + child.end);
            }
        });
        self.finish_at = finish_at;

        let (is_empty, waits_for_more) = (
            self.trees.clips[clip].first_child.is_none(),
            self.node(clip).endless && finish_at.is_none(),
        );
        let music = &mut self.trees.music[key];
        (music.is_new, music.ended_at) = (false, ended_at);
        let turn = music.until(clock, music.plan.leading().until);
        let end = match music.plan.end().filter(|_| !waits_for_more) {
            _ if is_closed => {
                return Progress { end: latest_end.max(0.0), turn: 0.0, is_done: is_empty };
            }
            Some(end) => music.until(clock, end),
            None => {
                return Progress {
                    turn: if turn.is_finite() { turn } else { 0.0 },
                    ..Progress::UNKNOWN
                };
            }
        };
        // What follows it starts on its last exit, and its tail rings over that.
        if self.is_near(end) {
            self.wake_in(if end > 0.0 { end } else { f64::INFINITY });
        }
        let is_done = is_empty && end <= 0.0;
        Progress {
            end: if is_done { end.max(ended_at - clock as f64) } else { end },
            turn: turn.min(end),
            is_done,
        }
    }

    /// Brings the plan up to the end of this quantum.
    fn take_turns(&mut self, playing: Playing<'a>, is_finishing: bool) {
        let (Playing { key, timing, now, .. }, clock) = (playing, self.clock);
        let end = self.trees.music[key].time_at(clock + QUANTUM as i64);
        let leads = self.roots.music == Some(key);
        let mut is_joined = self.trees.music[key].is_new;
        loop {
            // Changes are planned from the turn that is heard, so a late start first gets there.
            if self.trees.music[key].plan.leading().until.round() >= now {
                self.follow_goal(playing, is_finishing);
            }
            self.make_segments(playing);
            let turn = *self.trees.music[key].plan.leading();
            if turn.until.round() > now && std::mem::take(&mut is_joined) && turn.from.round() < now
            {
                let turn = Turn { is_first: turn.bridge.is_none(), ..turn };
                turn.opening().for_each(|event| self.tell_music(key, now, event));
            }
            let next = turn.pass(timing, now..end, |time, event| {
                if leads || !matches!(event, MusicEvent::Beat(..)) {
                    self.tell_music(key, time, event);
                }
            });
            if turn.until.round() >= end {
                return self.wake_in(self.trees.music[key].until(clock, next));
            }
            let plan = &mut self.trees.music[key].plan;
            let arrival = plan.turns[1].arrival;
            let old = plan.pass_lead(timing, now);
            arrival.into_iter().for_each(|arrival| self.leave_piece(playing, &old, arrival));
        }
    }

    pub(super) fn tell_music(&mut self, key: MusicKey, time: f64, event: MusicEvent) {
        let music = &self.trees.music[key];
        self.tell(music.until(self.clock, time), Report::Music(MusicReport(music.score, event)));
    }

    fn follow_goal(&mut self, playing: Playing<'a>, is_finishing: bool) {
        let Playing { key, clip, timing, now, look_ahead, .. } = playing;
        let goal =
            if is_finishing { Goal::Ending } else { Goal::Piece(self.wanted_piece(timing.score)) };
        let is_endless = self.node(clip).endless;
        let music = &mut self.trees.music[key];
        // Once its end is near, what follows it has been started.
        let is_over =
            music.plan.end().is_some_and(|end| music.until(self.clock, end) < self.horizon);
        if music.goal == Some((goal, true)) || (is_over && !is_endless) {
            return;
        }
        let was_planned = music.plan.take_back(timing);
        let is_planned = music.plan.head_for(timing, self.graph, goal, now, look_ahead);
        music.goal = Some((goal, is_planned));
        if was_planned || (is_planned && !music.is_new) {
            // A switch that follows this beat may have been advanced already.
            self.wake = 0.0;
        }
        while let Some(dropped) = self.trees.music[key].plan.dropped.pop() {
            self.drop_segment(key, dropped);
        }
    }

    /// Makes the clips of the planned turns whose time is near, and keeps their fade-ins in step with the pitch.
    fn make_segments(&mut self, playing: Playing<'a>) {
        let (Playing { key, timing, now, .. }, clock) = (playing, self.clock);
        for index in 0..self.trees.music[key].plan.turns.len() {
            let music = &self.trees.music[key];
            let mut turn = music.plan.turns[index];
            let Some(plan) = turn.plan(timing) else { continue };
            let heard_in = music.until(clock, turn.first_heard(timing));
            let ahead = timing.frames(MADE_AHEAD).max(self.horizon);
            if !turn.is_made && heard_in >= ahead {
                self.wake_in(heard_in - ahead);
                continue;
            } else if !turn.is_made && turn.entry + timing.frames(plan.sounds_for()) > now {
                turn.clip = self.make_segment(playing, &turn, plan.node);
            }
            turn.is_made = true;
            let music = &mut self.trees.music[key];
            music.plan.turns[index] = turn;
            if let Some((rise, clip)) =
                turn.rise.zip(turn.clip.and_then(|it| self.trees.clips.get_mut(it)))
            {
                let lead =
                    music.until(clock, rise.at - if rise.is_early { playing.ramp } else { 0.0 });
                let begun = music
                    .rise
                    .filter(|(at, _)| *at == rise.at && lead < 0.0)
                    .map(|(_, segment)| segment);
                let segment =
                    begun.unwrap_or(Segment::new(clock as f64 + lead, rise.fade, self.rate));
                if lead < self.horizon {
                    music.rise = Some((rise.at, segment));
                }
                clip.envelope.fade_in(segment);
            }
        }
    }

    fn make_segment(
        &mut self,
        playing: Playing<'a>,
        turn: &Turn,
        node: NodeIndex,
    ) -> Option<ClipKey> {
        let Playing { key, timing, now, look_ahead, ramp, .. } = playing;
        let seed = turn.cursor.play_seed().branch(u64::MAX - u64::from(turn.bridge.is_some()));
        let mut heard_from = turn.first_heard(timing);
        let clip =
            self.start_in_music(playing, node, seed, turn.start(timing), [turn.entry, turn.exit])?;
        let music = &self.trees.music[key];
        if heard_from < now && !music.is_new {
            // It is too late for the start of its pickup.
            heard_from = (now + look_ahead).min(turn.from.round() - ramp).max(now);
            let start = self.clock as f64 + music.until(self.clock, heard_from);
            let segment = Segment::new(start, None, self.rate);
            self.trees.clips[clip].entrance.fade_in(segment);
        }
        if let State::Segment(span) = &mut self.trees.clips[clip].state {
            span.heard_from = heard_from - turn.rise.filter(|it| it.is_early).map_or(0.0, |_| ramp);
        }
        Some(clip)
    }

    /// Takes away a clip whose turn is not to come after all.
    fn drop_segment(&mut self, music: MusicKey, key: ClipKey) {
        let (clock, music) = (self.clock, &self.trees.music[music]);
        let Some(clip) = self.trees.clips.get_mut(key) else { return };
        match clip.state {
            State::Segment(span) if music.until(clock, span.heard_from) >= 0.0 => {
                self.trees.cancel(key)
            }
            _ => clip.envelope.fade_out(clock as f64, Segment::new(clock as f64, None, self.rate)),
        }
    }

    /// Fades or cuts what is left of a piece, in the quantum that holds the transition's point.
    fn leave_piece(
        &mut self,
        Playing { key, clip, timing, .. }: Playing<'a>,
        old: &Turn,
        arrival: Arrival,
    ) {
        let (clock, rate) = (self.clock as f64, self.rate);
        let music = &self.trees.music[key];
        let start = clock + music.until(self.clock, old.until).max(0.0);
        let (fade_out, fade_in) = match arrival {
            Arrival::Rule(rule) => {
                let (from, to) = (old.cursor.piece, music.plan.leading().cursor.piece);
                self.tell_music(
                    key,
                    old.until,
                    MusicEvent::Transition { from, to, rule: rule as u16 },
                );
                (timing.score.rules[rule].fade_out, timing.score.rules[rule].fade_in)
            }
            Arrival::Finish => (None, None),
        };
        self.trees.each_clip(self.trees.clips[clip].first_child, &mut |trees, child| {
            let is_new = trees.music[key].plan.turns.iter().any(|turn| turn.clip == Some(child));
            let clip = &mut trees.clips[child];
            if is_new || !matches!(clip.state, State::Segment(span) if !span.is_stinger()) {
                return false;
            }
            if clip.envelope.is_falling(clock) {
                // It gives way as the new piece comes in, so that quick changes never pile up.
                clip.envelope.fade_out(clock, Segment::new(start, fade_in, rate));
            } else if fade_out.is_some() || (old.clip == Some(child) && old.is_cut()) {
                clip.envelope.fade_out(clock, Segment::new(start, fade_out, rate));
            }
            false
        });
    }
}
