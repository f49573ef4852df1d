//! The pool of instances' effects. They are made here, lent to the audio thread, and used again.

use std::collections::{HashMap, HashSet};

use foley_core::{InstanceId, NameHash, Refusal, graph::ClipGraph, limits::INSTANCE_EFFECT_BYTES};
use foley_mixer::internal::MixerControlExt;
use foley_voice::internal::InstanceEffects;

use super::{Core, Record};
use crate::Fault;

#[derive(Default)]
pub(crate) struct EffectPool {
    /// Those that are not lent, by the content of their event.
    idle: HashMap<NameHash, Vec<Box<InstanceEffects>>>,
    idle_bytes: u64,
    lent_bytes: u64,
    /// The events of which a fault has been told.
    failed: HashSet<NameHash>,
}

impl EffectPool {
    pub fn drop_idle(&mut self) {
        self.idle.clear();
        self.idle_bytes = 0;
    }
}

impl Core {
    /// Has effects ready for one more instance of `graph`. It allocates only if more play at once than ever have.
    #[inline]
    pub fn prepare_effects(&mut self, graph: &ClipGraph) -> Result<(), Refusal> {
        let pool = &mut self.effects;
        if graph.effects.is_empty()
            || pool.idle.get(&graph.bucket).is_some_and(|idle| !idle.is_empty())
        {
            return Ok(());
        }
        let bytes = self.mixer.chain_bytes(graph);
        let needed = pool.lent_bytes.saturating_add(bytes);
        if needed > INSTANCE_EFFECT_BYTES {
            return Err(Refusal::Full);
        } else if needed + pool.idle_bytes > INSTANCE_EFFECT_BYTES {
            pool.drop_idle();
        }
        let effects = InstanceEffects::new(
            graph,
            self.mixer.make_chain(graph),
            self.catalog.project.settings.speakers,
        );
        pool.idle.entry(graph.bucket).or_default().push(effects);
        pool.idle_bytes += bytes;
        Ok(())
    }

    /// Those that were [prepared](Self::prepare_effects), if `graph` has any.
    #[inline]
    pub fn lend_effects(&mut self, graph: &ClipGraph) -> Option<Box<InstanceEffects>> {
        graph.effects.first()?;
        let (pool, bytes) = (&mut self.effects, self.mixer.chain_bytes(graph));
        let effects = pool.idle.get_mut(&graph.bucket)?.pop()?;
        pool.idle_bytes -= bytes;
        pool.lent_bytes += bytes;
        Some(effects)
    }

    /// Takes back those of an instance that has ended, and returns their fault if it is their event's first.
    pub fn take_back_effects(
        &mut self,
        id: InstanceId,
        mut effects: Box<InstanceEffects>,
    ) -> Option<Fault> {
        let Record { graph, playable, .. } = self.instances.get(id).ok()?;
        let (pool, bytes) = (&mut self.effects, self.mixer.chain_bytes(graph));
        pool.lent_bytes -= bytes;
        let Err(failed) = effects.reset() else {
            pool.idle.entry(graph.bucket).or_default().push(effects);
            pool.idle_bytes += bytes;
            return None;
        };
        pool.failed.insert(graph.bucket).then(|| Fault::EventEffect {
            event: self.catalog.name_of(*playable).unwrap_or_default().to_owned(),
            effect: graph.effects[failed].name.clone(),
        })
    }
}
