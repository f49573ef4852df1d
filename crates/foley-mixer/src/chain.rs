//! The effects of one instance.

use std::sync::atomic::Ordering::Relaxed;

use foley_core::{
    Block, Buses, NameHash, OutputFormat, QUANTUM, SampleRate, Speakers,
    internal::{EffectChain, graph::EffectPlan},
};
use foley_dsp::peak;

use crate::{
    insert::{Insert, is_sane, longest_silence},
    strip::{SILENCE, SILENT},
};

pub(crate) struct Chain {
    inserts: Vec<Insert>,
    /// The name of the bus that keys each.
    side_chains: Vec<Option<NameHash>>,
    spare: Block,
    rate: SampleRate,
    quiet_frames: u64,
}

impl Chain {
    pub fn new(plans: &[EffectPlan], format: OutputFormat) -> Self {
        let mut first = 0;
        let insert = |plan: &EffectPlan| {
            let settings = first..first + plan.settings.len();
            first = settings.end;
            Insert::new(
                plan.kind.make(format, &plan.first_values),
                NameHash::default(),
                settings,
                None,
            )
        };
        Self {
            inserts: plans.iter().map(insert).collect(),
            side_chains: plans.iter().map(|plan| plan.side_chain).collect(),
            spare: Block::new(Speakers::Stereo),
            rate: format.rate,
            quiet_frames: 0,
        }
    }
}

impl EffectChain for Chain {
    fn process(&mut self, block: &mut Block, settings: &[f32], buses: &dyn Buses) -> bool {
        let mut level = peak(block.planes().as_flattened());
        let has_input = level != 0.0;
        // No effect is to blame for an input that has run away.
        if !is_sane(level) {
            block.clear();
            level = 0.0;
        }
        for (insert, side_chain) in self.inserts.iter_mut().zip(&self.side_chains) {
            let key = side_chain.map(|name| buses.output(name).unwrap_or(SILENT));
            level = insert.process(block, &mut self.spare, settings, key).unwrap_or(level);
        }
        let is_quiet = !has_input && level < SILENCE;
        self.quiet_frames = if is_quiet { self.quiet_frames + QUANTUM as u64 } else { 0 };
        let is_over =
            is_quiet && self.quiet_frames > longest_silence(&mut self.inserts, settings, self.rate);
        if is_over {
            self.reset();
        }
        !is_over
    }

    fn reset(&mut self) {
        self.inserts.iter_mut().for_each(Insert::reset);
        self.quiet_frames = 0;
    }

    fn failed(&self) -> Option<usize> {
        self.inserts.iter().position(|insert| insert.has_failed.load(Relaxed))
    }
}
