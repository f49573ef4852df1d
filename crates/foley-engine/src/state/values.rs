//! The values that parameters were last given, so that the game can ask.

use std::collections::HashMap;

use foley_core::{Frame, InstanceId, ParameterId, limits::EVENT_PARAMETERS};
use foley_voice::{Start, internal::StartExt};

use super::Core;

pub(crate) struct Values {
    /// Each global parameter that has been set, and the frame for which it was.
    globals: HashMap<ParameterId, (f32, Frame)>,
    /// By slot, an instance's own value for each parameter that its graph reads.
    own: Vec<[Option<f32>; EVENT_PARAMETERS]>,
}

impl Values {
    pub fn new(parameters: usize, slots: usize) -> Self {
        Self { globals: HashMap::with_capacity(parameters), own: Vec::with_capacity(slots + 1) }
    }

    #[inline]
    pub fn set_global(&mut self, id: ParameterId, value: f32, frame: Frame) {
        self.globals.insert(id, (value, frame));
    }

    /// Notes what an action set for `frame`, unless the game has since set something for then or later.
    pub fn follow_action(&mut self, id: ParameterId, value: f32, frame: Frame) {
        if self.globals.get(&id).is_none_or(|(_, set_for)| *set_for < frame) {
            self.set_global(id, value, frame);
        }
    }

    #[inline]
    pub fn begin(&mut self, start: &Start) {
        if start.graph.parameters.is_empty() {
            return;
        }
        let slot = start.id.slot();
        if slot >= self.own.len() {
            self.own.resize(slot + 1, [None; EVENT_PARAMETERS]);
        }
        self.own[slot] = start.own_values();
    }
}

impl Core {
    pub fn global_value(&self, id: ParameterId) -> Option<f32> {
        let initial = self.catalog.parameter(id)?.initial();
        Some(self.values.globals.get(&id).map_or(initial, |(value, _)| *value))
    }

    fn own_index(&self, instance: InstanceId, id: ParameterId) -> Option<usize> {
        self.instances.get(instance).ok()?.graph.parameters.iter().position(|(read, _)| *read == id)
    }

    /// An instance keeps a value only for a parameter that it reads.
    pub fn own_value(&self, instance: InstanceId, id: ParameterId) -> Option<f32> {
        self.values.own.get(instance.slot())?[self.own_index(instance, id)?]
    }

    pub fn set_own_value(&mut self, instance: InstanceId, id: ParameterId, value: f32) {
        if let Some(index) = self.own_index(instance, id) {
            self.values.own[instance.slot()][index] = Some(value);
        }
    }
}
