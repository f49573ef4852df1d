//! Gathering what an instance reads in one quantum.

use foley_core::{
    Buses, Decibels, ParameterState,
    internal::{Moment, SpaceExt},
};

use super::{Instance, World};
use crate::{
    inputs::Inputs,
    scheduler::{Alarm, parameter_bit},
};

impl Instance {
    /// Adds what few graphs read. `clock` is that of this quantum.
    pub(super) fn add_rare_inputs(
        &mut self,
        inputs: &mut Inputs,
        clock: i64,
        world: &World,
        buses: &impl Buses,
    ) {
        let graph = &self.start.graph;
        let age = self.seek.map_or_else(|| self.timeline.seconds(clock, 0.0), |time| time.0);
        inputs.moment = Moment { seed: self.start.seed, age, stopped_at: self.stopped_at };
        let mut is_varying = graph.reads.age_until.is_some_and(|last| age as f32 <= last);
        for (level, name) in inputs.levels.iter_mut().zip(&graph.levels) {
            *level = Decibels::from(buses.level(*name)).0;
        }
        if let Some(position) = self.start.position.filter(|_| graph.reads.speed) {
            inputs.speed = self.speedometer.tick(position, world);
            is_varying |= self.speedometer.is_moving();
        }
        if let Some(position) = self.start.position.filter(|_| graph.reads.bearing) {
            let distance =
                |it: &foley_core::Listener| world.space.distance(it.position(), position);
            let nearest = world.listeners.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            [inputs.angle, inputs.height] =
                nearest.map_or([0.0; 2], |it| world.space.angle_and_height(it, position));
        }
        inputs.is_varying.set(is_varying);
    }

    pub(super) fn inputs(
        &mut self,
        distance: f32,
        globals: &[ParameterState],
        alarm: &mut Alarm,
        is_moving: &mut bool,
    ) -> Inputs {
        let mut inputs = Inputs { distance, ..Inputs::default() };
        let read = self.start.graph.parameters.iter().zip(&mut self.overrides);
        for (((id, _), own), state) in read.zip(&mut inputs.parameters) {
            if let Some(own) = own {
                *is_moving |= own.is_moving();
                *state = ParameterState::new(own.tick().to, own.target());
            } else {
                alarm.parameters |= parameter_bit(*id);
                *state = globals.get(usize::from(id.0)).copied().unwrap_or_default();
            }
        }
        if self.start.first_values.take().is_some() {
            let read = self.start.graph.parameters.iter().zip(self.start.parameters);
            for (((_, smoothing), first), state) in read.zip(&mut inputs.parameters) {
                if let Some(first) = first.filter(|first| *first != state.target) {
                    *state = ParameterState::new(
                        if smoothing.between(state.value, first).is_some() {
                            state.value
                        } else {
                            first
                        },
                        first,
                    );
                    *is_moving = true;
                }
            }
        }
        inputs
    }
}
