//! Sequences and repeats.

use foley_core::{QUANTUM, Rng, definition::WaitFrom, internal::graph::Series};

use super::{ClipKey, Inherited, Progress, State, Walk, past::NextPlay};
use crate::playhead::{Playhead, timer_step};

/// Once an instance has made this many clips in a quantum, its series wait for the next. They then
/// catch up, so nothing can spin the audio thread and nothing drifts.
const CLIPS_PER_QUANTUM: usize = 512;
/// Passes in a row that may take no time before the series is made to rest.
const IDLE_PASSES: u64 = 16;

#[derive(Clone, Copy, Debug)]
enum Next {
    /// The next child starts when this timer reaches zero.
    At(Playhead),
    /// The next wait starts when this child ends.
    After(ClipKey),
    /// Every play has started, and the last ended, or will, at this clock.
    Nothing(f64),
    /// It has been finished, and what follows it starts at this clock, while its plays ring out.
    Finished(f64),
}

/// How far a series has got.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turns {
    next: Next,
    played: u64,
    /// The clock at which a play last started later than the one before, and that play's number.
    moved: (f64, u64),
    /// It has had more to start than one quantum could.
    is_behind: bool,
}

impl Turns {
    pub fn new(first: Playhead) -> Self {
        Self { next: Next::At(first), played: 0, moved: (f64::NEG_INFINITY, 0), is_behind: false }
    }
}

impl Walk<'_> {
    pub(super) fn advance_series(
        &mut self,
        key: ClipKey,
        mut turns: Turns,
        series: &Series,
        own: &Inherited,
    ) -> Progress {
        let (clock, step) = (self.clock, timer_step(own.speed));
        let (seed, closed) = (self.trees.clips[key].seed, self.trees.clips[key].closed);
        let length = series.children.len() as u64;
        let mut current = Progress::ended(0.0);
        let mut latest_end = f64::NEG_INFINITY;
        self.advance_children(key, own, |child, progress| {
            latest_end = latest_end.max(progress.end);
            if matches!(turns.next, Next::After(awaited) if awaited == child) {
                current = progress;
            }
        });

        let mut turn = f64::INFINITY;
        // A counted repeat that is one of another's plays, or that starts after the finish, plays whole.
        let is_cut_short = |at: &f64| {
            series.count.is_none() || (!series.is_repeated && self.trees.clips[key].due_at <= *at)
        };
        let finish_at = self.finish_at.filter(is_cut_short);
        let mut may_skip = self.behaviour.jumps_when_late || turns.is_behind;
        loop {
            let is_last = series.count.is_some_and(|count| turns.played >= count.into());
            let ends_pass = turns.played.is_multiple_of(length);
            match &mut turns.next {
                _ if closed || length == 0 => break,
                Next::Nothing(_) | Next::Finished(_) => break,
                Next::After(_) => {
                    if ends_pass || current.turn < current.end {
                        turn = turn.min(current.turn);
                    }
                    if is_last && current.is_done {
                        turns.next = Next::Nothing(clock as f64 + current.end);
                    } else if !is_last && self.is_near(current.end) {
                        turns.next = Next::At(self.wait(key, series, &turns, current.end, step));
                    } else {
                        break;
                    }
                }
                Next::At(timer) => {
                    timer.set_step(clock, step);
                    let has_waited = turns.played > 0 || series.wait_first;
                    if has_waited {
                        self.follow_length(key, timer);
                    }
                    let lead = timer.until(clock, 0);
                    let is_finished = has_waited
                        && ends_pass
                        && finish_at.is_some_and(|at| clock as f64 + lead > at - 0.5);
                    if is_finished && !series.is_followed {
                        turns.next = Next::Nothing(clock as f64);
                        break;
                    } else if is_finished && self.is_near(lead) {
                        turns.next = Next::Finished(clock as f64 + lead);
                        break;
                    } else if !self.is_near(lead) {
                        // Between repeats there is nothing to wait for.
                        turn = turn.min(latest_end.max(0.0));
                        if series.wait_from == WaitFrom::Start {
                            // Its plays may overlap, and then it comes round before any has ended.
                            turn = turn.min(lead);
                        }
                        break;
                    } else if lead < -self.horizon && std::mem::take(&mut may_skip) {
                        let mut next = NextPlay { number: turns.played, lead };
                        let has_caught_up =
                            self.skip_past(self.node(key), series, seed, own.speed, &mut next);
                        if next.number > turns.played {
                            *timer = Playhead::new(clock, next.lead, step);
                            self.draw_length(key, series.wait, &mut Rng::new(seed));
                            (turns.played, turns.moved) =
                                (next.number, (clock as f64 + next.lead, next.number));
                        }
                        if has_caught_up {
                            continue;
                        }
                        self.wake_in(0.0);
                        break;
                    } else if self.made >= CLIPS_PER_QUANTUM {
                        turns.is_behind = true;
                        self.wake_in(0.0);
                        break;
                    }
                    let index = series.children[(turns.played % length) as usize];
                    let child = self.make(index, seed.branch(turns.played), lead, own.speed);
                    current =
                        child.map_or(Progress::ended(lead), |child| self.adopt(key, child, own));
                    latest_end = latest_end.max(current.end);
                    turns.played += 1;
                    if clock as f64 + lead >= turns.moved.0 + 1.0 {
                        turns.moved = (clock as f64 + lead, turns.played);
                    }
                    let has_more = series.count.is_none_or(|count| turns.played < count.into());
                    turns.next = if has_more && series.wait_from == WaitFrom::Start {
                        Next::At(self.wait(key, series, &turns, lead, step))
                    } else {
                        Next::After(child.unwrap_or_default())
                    };
                }
            }
        }

        let clip = &mut self.trees.clips[key];
        clip.state = State::Series(turns);
        let has_started_all = series.count.is_some_and(|count| turns.played >= count.into());
        let end = match turns.next {
            Next::Nothing(ended_at) => latest_end.max(ended_at - clock as f64),
            Next::Finished(at) if clip.first_child.is_some() => at - clock as f64,
            Next::Finished(at) => latest_end.max(at - clock as f64),
            _ if has_started_all => latest_end,
            _ if closed || length == 0 => latest_end.max(0.0),
            _ => return Progress { turn, ..Progress::UNKNOWN },
        };
        Progress { end, turn: turn.min(end), is_done: clip.first_child.is_none() }
    }

    /// The timer for the next play, whose wait starts `lead` frames from now.
    fn wait(
        &mut self,
        key: ClipKey,
        series: &Series,
        turns: &Turns,
        lead: f64,
        step: u64,
    ) -> Playhead {
        let is_idle = turns.played - turns.moved.1 > IDLE_PASSES * series.children.len() as u64;
        let lead = if is_idle { lead.max(0.0) + QUANTUM as f64 } else { lead };
        let mut rng = Rng::new(self.trees.clips[key].seed.branch(!turns.played));
        let mut timer = Playhead::new(self.clock, lead, step);
        timer.shift(-self.draw_length(key, series.wait, &mut rng));
        timer
    }
}
