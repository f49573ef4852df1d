//! Switches.

use foley_core::{QUANTUM, definition::SwitchSync, internal::graph::Selector};

use super::{ClipKey, Inherited, Progress, State, Walk, cross_fade::Handover, release::Spared};
use crate::{
    Grid,
    envelope::Segment,
    music::Timing,
    playhead::{Playhead, timer_step},
};

/// What a switch plays, and how far a change has got.
#[derive(Clone, Copy, Debug)]
pub(super) struct Selection {
    /// Passed zero when the switch started.
    elapsed: Playhead,
    pub branch: Option<usize>,
    current: Option<ClipKey>,
    /// The clock at which the last child ended by itself.
    ended_at: f64,
    /// How often it has chosen, the first time included.
    changes: u64,
    /// The clock of the latest change. No other is planned until that has come.
    changed_at: f64,
    /// For a change that waits for the child's end: the turn that was next when it was asked for.
    /// Layered loops of unrelated lengths might never all turn at once.
    deadline: Option<Playhead>,
}

impl Selection {
    pub fn new(elapsed: Playhead) -> Self {
        let never = f64::NEG_INFINITY;
        Self {
            elapsed,
            branch: None,
            current: None,
            ended_at: never,
            changes: 0,
            changed_at: never,
            deadline: None,
        }
    }

    /// Makes a case that was fading out the current one again.
    fn take_back(&mut self, branch: Option<usize>, case: Option<ClipKey>, clock: f64) {
        (self.branch, self.current, self.changed_at) = (branch, case, clock);
        self.changes += 1;
    }
}

impl Walk<'_> {
    pub(super) fn advance_switch(
        &mut self,
        key: ClipKey,
        mut selection: Selection,
        selector: &Selector,
        own: &Inherited,
    ) -> Progress {
        let clock = self.clock as f64;
        selection.elapsed.set_step(self.clock, timer_step(own.speed));
        let wanted = self.wanted_branch(selector);
        let finish_at = self.finish_at.filter(|_| self.node(key).endless);
        let closed = self.trees.clips[key].closed || finish_at.is_some();
        let is_first = selection.changes == 0;
        let mut must_change = !is_first
            && !closed
            && wanted != selection.branch
            && selector.sync != SwitchSync::Never;
        if must_change && selection.changed_at >= clock {
            self.wake_in(selection.changed_at - clock);
            must_change = false;
        }

        let wanted_node = wanted.map(|index| selector.branches[index].child);
        let handover = |old, clock| Handover { switch: key, old, wanted: wanted_node, clock };
        // A fade-out that starts in this quantum has to be set before its clip is advanced.
        let mut change = None;
        if must_change && selector.sync != SwitchSync::End {
            change =
                Some(self.time_of_change(selector.sync, &selection)).filter(|at| self.is_near(*at));
            if let Some(at) = change {
                let old = selection.current;
                let returned = self.interrupt_fades(handover(old, clock), selector);
                if let Some(old) = old.filter(|old| !self.trees.clips[*old].is_switched_out) {
                    self.fade_out_case(old, selector, clock + at);
                }
                if returned.is_some() {
                    selection.take_back(wanted, returned, clock + at);
                    change = None;
                }
            }
        }
        let mut current = Progress::ended(selection.ended_at - clock);
        self.advance_children(key, own, |child, progress| {
            if selection.current == Some(child) {
                current = progress;
            }
        });
        if must_change && selector.sync == SwitchSync::End {
            change = self.time_of_turn(&mut selection, current.turn, own);
            if let Some(at) = change {
                let old = selection.current.filter(|old| self.trees.clips.contains_key(*old));
                // This quantum's gains are already set.
                let returned =
                    self.interrupt_fades(handover(old, clock + QUANTUM as f64), selector);
                if let Some(old) = old {
                    self.leave_case(old, at, selector);
                }
                if old.or(returned).is_some() {
                    self.wake_in(0.0);
                }
                if returned.is_some() {
                    selection.take_back(wanted, returned, clock + at);
                    (change, current) = (None, Progress::UNKNOWN);
                }
            }
        } else {
            selection.deadline = None;
        }
        if is_first {
            change = Some(selection.elapsed.until(self.clock, 0));
        }
        if let Some(at) = change {
            selection.branch = wanted;
            current = self.enter(key, &mut selection, selector, at, own);
        }
        if current.is_done {
            (selection.current, selection.ended_at) = (None, clock + current.end);
        }

        if let Some(at) = finish_at {
            // Its case may have ended long ago, and what follows it must not start then.
            current.end = current.end.max(at - clock);
        }
        let waits_for_more =
            self.node(key).endless && !closed && selector.sync != SwitchSync::Never;
        let clip = &mut self.trees.clips[key];
        clip.state = State::Switch(selection);
        if waits_for_more {
            Progress { turn: current.turn.max(0.0), ..Progress::UNKNOWN }
        } else {
            Progress { is_done: clip.first_child.is_none(), ..current }
        }
    }

    pub(super) fn wanted_branch(&self, selector: &Selector) -> Option<usize> {
        let value = self.inputs.state(selector.input).target;
        selector.branches.iter().position(|branch| branch.values.contains(&value))
    }

    fn time_of_change(&self, sync: SwitchSync, selection: &Selection) -> f64 {
        let grid = match sync {
            SwitchSync::Beat => Grid::Beat,
            SwitchSync::Bar => Grid::Bar,
            _ => return selection.elapsed.until(self.clock, 0).max(0.0),
        };
        let in_music = || {
            let (_, music) = self.trees.leading_music(*self.roots)?;
            let timing = Timing::new(&self.graph.scores[music.score], self.rate);
            music.until_next(self.graph, timing, &grid.sync(), self.clock)
        };
        self.timeline.until_next(grid, self.clock).or_else(in_music).unwrap_or(0.0)
    }

    fn leave_case(&mut self, case: ClipKey, at: f64, selector: &Selector) {
        let fade = self.exit_fade(case, selector);
        if !std::mem::replace(&mut self.trees.clips[case].is_switched_out, fade.is_some()) {
            self.leave(case, at, fade, Spared::Overlaps);
        }
    }

    /// When the playing child's turn is, if that is near.
    fn time_of_turn(
        &mut self,
        selection: &mut Selection,
        turn: f64,
        own: &Inherited,
    ) -> Option<f64> {
        let (clock, step) = (self.clock, timer_step(own.speed));
        if selection.deadline.is_none() && turn.is_finite() {
            selection.deadline = Some(Playhead::new(clock, turn, step));
        }
        let deadline = selection.deadline.as_mut().map_or(f64::INFINITY, |deadline| {
            deadline.set_step(clock, step);
            deadline.until(clock, 0)
        });
        let at = if turn < self.horizon { turn } else { deadline }.max(0.0);
        if !self.is_near(at) {
            return None;
        }
        selection.deadline = None;

        Some(at)
    }

    /// Starts the selected branch, and its stinger, `at` frames from now.
    fn enter(
        &mut self,
        key: ClipKey,
        selection: &mut Selection,
        selector: &Selector,
        at: f64,
        own: &Inherited,
    ) -> Progress {
        let is_change = selection.changes > 0;
        let seed = self.trees.clips[key].seed.branch(selection.changes);
        selection.changes += 1;
        selection.changed_at = self.clock as f64 + at;
        selection.current = None;
        let Some(branch) = selection.branch.map(|index| &selector.branches[index]) else {
            return Progress::ended(at);
        };
        let stinger = branch.stinger.filter(|_| is_change);
        if let Some(stinger) =
            stinger.and_then(|index| self.make(index, seed.branch(0), at, own.speed))
        {
            self.adopt(key, stinger, own);
        }
        let lead = if selector.keep_position { selection.elapsed.until(self.clock, 0) } else { at };
        let Some(child) = self.make(branch.child, seed, lead, own.speed) else {
            return Progress::ended(at);
        };
        // A child that enters on its own first sample, in time with the music, keeps its attack.
        let fades_in =
            selector.fade.is_some() || selector.keep_position || selector.sync == SwitchSync::Now;
        if is_change && fades_in {
            let segment = Segment::new(selection.changed_at, selector.fade, self.rate);
            self.trees.clips[child].entrance.fade_in(segment);
        }
        selection.current = Some(child);
        self.adopt(key, child, own)
    }
}
