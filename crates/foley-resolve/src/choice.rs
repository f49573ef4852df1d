//! Weighted picks, and the memory that keeps them from repeating.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foley_core::{
    Chooser,
    definition::Variant,
    graph::{ChoiceRule, ClipGraph},
    internal::graph::Choice,
};

/// The variant for `draw`, from 0 to 1 inclusive. `None` only if there are none.
pub fn pick_variant(variants: &[Variant], draw: f64) -> Option<usize> {
    pick(variants.iter().map(|variant| variant.weight).enumerate(), draw)
}

/// Picks among `(index, weight)` candidates. If no weight is above zero, all count the same.
fn pick(candidates: impl Iterator<Item = (usize, f32)> + Clone, draw: f64) -> Option<usize> {
    let weighted = candidates.clone().any(|(_, weight)| weight > 0.0);
    let odds = candidates
        .map(|(index, weight)| (index, if weighted { f64::from(weight) } else { 1.0 }))
        .filter(|(_, odds)| *odds > 0.0);
    let point = draw * odds.clone().map(|(_, odds)| odds).sum::<f64>();
    let (mut passed, mut picked) = (0.0, None);
    for (index, odds) in odds {
        (passed, picked) = (passed + odds, Some(index));
        if point < passed {
            break;
        }
    }
    picked
}

/// What the containers of one event have played for one rig.
///
/// It is made on the game thread and then used by the audio thread alone. The atomics only let that
/// event's instances share it.
#[derive(Debug)]
pub struct ChoiceMemory(Vec<History>);

/// What one container, or one entry of a rig, has picked.
#[derive(Debug)]
pub(crate) struct History {
    rule: ChoiceRule,
    /// Each child's weight, and the play on which it was last picked, counting from 1.
    children: Vec<(f32, AtomicU64)>,
    plays: AtomicU64,
}

impl ChoiceMemory {
    /// An empty memory for a graph's choices.
    pub fn new(graph: &ClipGraph) -> Self {
        let history = |choice: &Choice| History::new(choice.rule, choice.weights.iter().copied());
        Self(graph.choices.iter().map(history).collect())
    }

    /// Makes it as new.
    pub fn forget(&mut self) {
        for history in &mut self.0 {
            *history.plays.get_mut() = 0;
            history.children.iter_mut().for_each(|(_, last)| *last.get_mut() = 0);
        }
    }
}

impl Chooser for ChoiceMemory {
    fn choose(&self, choice: usize, draw: f64) -> usize {
        self.0.get(choice).and_then(|history| history.choose(draw)).unwrap_or(0)
    }
}

impl History {
    pub fn new(rule: ChoiceRule, weights: impl Iterator<Item = f32> + Clone) -> Self {
        let weighted = weights.clone().any(|weight| weight > 0.0);
        let child = |weight| (if weighted { weight } else { 1.0 }, AtomicU64::new(0));
        Self { rule, children: weights.map(child).collect(), plays: AtomicU64::new(0) }
    }

    pub fn choose(&self, draw: f64) -> Option<usize> {
        let plays = self.plays.fetch_add(1, Relaxed);
        let playable = self.children.iter().enumerate().filter(|(_, (weight, _))| *weight > 0.0);
        let count = playable.clone().count() as u64;
        let avoided = match self.rule {
            ChoiceRule::AvoidLast(latest) => u64::from(latest),
            // A fresh bag still avoids the child that emptied the last one.
            ChoiceRule::Shuffle => plays.checked_rem(count)?.max(1),
            _ => return plays.checked_rem(self.children.len() as u64).map(|child| child as usize),
        };
        let rested_since = plays.saturating_sub(avoided.min(count.checked_sub(1)?));
        let rested = playable.filter(|(_, (_, last))| last.load(Relaxed) <= rested_since);
        let picked = pick(rested.map(|(index, (weight, _))| (index, *weight)), draw)?;
        self.children[picked].1.store(plays + 1, Relaxed);
        Some(picked)
    }
}
