//! The effects that an instance has for itself. They lie between its voices and its routes.

use foley_core::{
    Block, BusId, Buses, InstanceId, SampleRate, Speakers,
    graph::ClipGraph,
    internal::{EffectChain, Layout, MOST_CHANNELS, Panner, graph::Control},
    limits::BUSES,
};
use foley_dsp::{Kernels, Ramp, Slope, internal::BATCH};
use sync_wrapper::SyncWrapper;

use crate::{
    inputs::Inputs,
    instance::Routing,
    voice::{Feeds, Filters, Outlets, Pan, Panned, RenderContext, fold, mix},
};

/// The branch of an instance's seed for its effects' settings.
const SETTING_DRAWS: u64 = 1 << 61;

/// One instance's effects. It is made on the game thread, and used again for later instances of its event.
pub struct InstanceEffects {
    chain: SyncWrapper<Box<dyn EffectChain>>,
    block: Block,
    /// Whether a voice has written to `block` in this quantum.
    is_fed: bool,
    /// Whether it holds sound.
    pub(crate) is_awake: bool,
    pub(crate) is_held: bool,
    /// Each setting's position; `None` before its first quantum, which starts at the target.
    positions: Vec<Option<Ramp>>,
    values: Vec<f32>,
    feeds: Feeds,
    /// `None` if its voices are placed before it.
    pan: Option<Pan>,
    panned: Option<Panned>,
    /// What dulls its direct sound: one filter for each batch of channels.
    direct: Option<[Filters; MOST_CHANNELS.div_ceil(BATCH)]>,
    gain: Slope,
}

impl InstanceEffects {
    /// `chain` was made for `graph`, which is mixed for `speakers`.
    pub fn new(graph: &ClipGraph, chain: Box<dyn EffectChain>, speakers: Speakers) -> Box<Self> {
        let values: Vec<_> =
            graph.effects.iter().flat_map(|plan| &plan.first_values).copied().collect();
        Box::new(Self {
            chain: chain.into(),
            block: Block::new(graph.effect_speakers(speakers)),
            is_fed: false,
            is_awake: false,
            is_held: false,
            positions: vec![None; values.len()],
            values,
            feeds: Feeds::NONE,
            pan: None,
            panned: None,
            direct: None,
            gain: Slope::flat(0.0),
        })
    }

    /// Makes it as new. If one of its effects has failed, it returns that one's place instead.
    pub fn reset(&mut self) -> Result<(), usize> {
        let chain = self.chain.get_mut();
        chain.reset();
        self.positions.fill(None);
        self.is_fed = false;
        self.is_awake = false;
        (self.panned, self.direct) = (None, None);
        chain.failed().map_or(Ok(()), Err)
    }

    /// What the voices of an instance feed, to reach its effects. No bus of a mixer has such a slot.
    pub(crate) fn input_of(instance: InstanceId) -> BusId {
        BusId::new((BUSES + instance.slot()) as u32, 0)
    }

    /// Takes its settings, its routes and its fades for this quantum. Returns whether a setting has further to go.
    pub(crate) fn follow(
        &mut self,
        graph: &ClipGraph,
        inputs: &Inputs,
        routing: &Routing,
        fades: Slope,
        (declick, rate): (u32, SampleRate),
    ) -> bool {
        self.feeds = routing.feeds;
        if !graph.places_before_effects() {
            if let Some(bearing) = routing.bearing {
                Panned::follow(
                    &mut self.panned,
                    bearing,
                    self.pan.as_ref().filter(|_| self.is_awake),
                );
            }
            self.pan = Some(routing.pan);
        }
        if let Some(octaves) = routing.direct_low_pass {
            let new = || std::array::from_fn(|_| Filters::eased_in(octaves, self.is_awake, rate));
            self.direct
                .get_or_insert_with(new)
                .iter_mut()
                .for_each(|filters| filters.aim(octaves, declick));
        }
        self.gain = fades;
        let mut is_moving = false;
        let settings =
            graph.effects.iter().flat_map(|plan| plan.kind.settings().iter().zip(&plan.settings));
        let own = self.positions.iter_mut().zip(&mut self.values).zip(SETTING_DRAWS..);
        for ((setting, control), ((position, value), label)) in settings.zip(own) {
            let target = inputs.amount(control, inputs.moment.branch(label));
            if position.is_some_and(|ramp| ramp == Ramp::at(target)) {
                continue;
            }
            let ramp = position.get_or_insert(Ramp::at(target));
            ramp.follow(target, if matches!(control, Control::Wave(_)) { 0 } else { declick });
            let position = ramp.tick().to;
            is_moving |= ramp.is_moving();
            *value = if setting.geometric { libm::exp2f(position) } else { position };
        }
        is_moving
    }

    fn input(&mut self) -> &mut Block {
        if !std::mem::replace(&mut self.is_fed, true) {
            self.block.clear();
        }
        &mut self.block
    }

    fn render(&mut self, context: &RenderContext, panner: &mut dyn Panner, buses: &mut impl Buses) {
        let is_fed = std::mem::take(&mut self.is_fed);
        if self.is_held || !(is_fed || self.is_awake) {
            return;
        }
        if !is_fed {
            self.block.clear();
        }
        self.is_awake = self.chain.get_mut().process(&mut self.block, &self.values, buses);
        if let (Some(pan), [left, right]) = (&self.pan, self.block.planes_mut()) {
            fold(left, right, pan.fold);
        }
        if let Some(panned) = &mut self.panned {
            panned.aim(Layout::Plain, panner);
        }
        if self.direct.is_none() {
            return self.mix(Outlets::All, &context.kernels, panner, buses);
        }
        self.mix(Outlets::Sends, &context.kernels, panner, buses);
        for (filters, planes) in
            self.direct.iter_mut().flatten().zip(self.block.planes_mut().chunks_mut(BATCH))
        {
            filters.run(planes, context);
        }
        self.mix(Outlets::Direct, &context.kernels, panner, buses);
    }

    fn mix(
        &self,
        outlets: Outlets,
        kernels: &Kernels,
        panner: &mut dyn Panner,
        buses: &mut impl Buses,
    ) {
        let planes = self.block.planes();
        if let Some(panned) = &self.panned {
            return panned.add(planes, (&self.feeds, outlets), self.gain, panner, buses);
        } else if let (Some(pan), [left, right]) = (&self.pan, planes) {
            return mix((&self.feeds, pan), self.gain, left, Some(right), kernels, buses);
        }
        for (feed, _) in self.feeds.of(outlets) {
            let Some(sum) = buses.input(feed.bus) else { continue };
            for (plane, sum) in planes.iter().zip(sum.planes_mut()) {
                kernels.mix(plane, feed.gain * self.gain, sum);
            }
        }
    }
}

/// The effects of all instances that have any.
pub(crate) struct AllEffects {
    by_slot: Vec<Option<Box<InstanceEffects>>>,
    /// Their slots, in the order of their starts, which is the order in which they are summed.
    order: Vec<usize>,
}

impl AllEffects {
    pub fn new(slots: usize) -> Self {
        Self { by_slot: Vec::with_capacity(slots), order: Vec::with_capacity(slots) }
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The slot has none yet.
    pub fn insert(&mut self, slot: usize, effects: Box<InstanceEffects>) {
        if slot >= self.by_slot.len() {
            self.by_slot.resize_with(slot + 1, || None);
        }
        self.by_slot[slot] = Some(effects);
        self.order.push(slot);
    }

    #[inline]
    pub fn get(&mut self, slot: usize) -> Option<&mut InstanceEffects> {
        self.by_slot.get_mut(slot)?.as_deref_mut()
    }

    #[inline]
    pub fn take(&mut self, slot: usize) -> Option<Box<InstanceEffects>> {
        self.by_slot.get_mut(slot)?.take()
    }

    /// Runs each on what voices have written to it, and adds it to `buses`.
    pub fn render(
        &mut self,
        context: &RenderContext,
        panner: &mut dyn Panner,
        buses: &mut impl Buses,
    ) {
        self.order.retain(|slot| {
            self.by_slot[*slot]
                .as_mut()
                .map(|effects| effects.render(context, panner, buses))
                .is_some()
        });
    }
}

/// Where voices write: the mixer's buses, and beyond those the instances' effects.
pub(crate) struct WithEffects<'a, B>(pub &'a mut B, pub &'a mut AllEffects);

impl<B: Buses> Buses for WithEffects<'_, B> {
    #[inline]
    fn input(&mut self, bus: BusId) -> Option<&mut Block> {
        match bus.slot().checked_sub(BUSES) {
            Some(slot) => self.1.get(slot).map(InstanceEffects::input),
            None => self.0.input(bus),
        }
    }
}
