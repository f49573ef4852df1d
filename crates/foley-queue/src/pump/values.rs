//! Carrying out the positions and parameter values that have been set since the last tick.

use foley_core::{Backend, Refusal};

use super::Pump;
use crate::{
    command::Posting,
    state::{Setting, Value},
};

impl Pump {
    /// A post's whole epoch.
    pub(super) fn epoch_of(&self, posting: &Posting) -> u64 {
        // One from before the oldest was submitted during a tick, with no order against its values.
        let ahead = posting.epoch.wrapping_sub(self.oldest_post as u32) as i32;
        self.oldest_post + ahead.max(0) as u64
    }

    pub(super) fn set_values(&mut self, backend: &mut impl Backend) {
        let mut settings = std::mem::take(&mut self.settings);
        self.shared.values.take(&mut settings);
        settings.sort_unstable_by_key(|it| (it.value.priority(), it.stamp.number));
        for setting in &settings {
            if let Value::Parameter(None, parameter, _) = setting.value
                && let Some(value) = backend.parameter(parameter)
            {
                self.globals.of(parameter).correct(value);
            }
        }
        for setting in &settings {
            let _ = self.remember(setting, backend);
        }
        for setting in settings.drain(..) {
            let outcome = self.apply_if_latest(&setting, backend);
            let counters = &mut self.counters;
            let (set, coalesced) = match setting.value {
                Value::Position(..) => {
                    (&mut counters.positions_set, &mut counters.coalesced_positions)
                }
                Value::Parameter(..) => {
                    (&mut counters.parameters_set, &mut counters.coalesced_parameters)
                }
            };
            *coalesced += setting.replaced;
            *match outcome {
                Ok(true) => set,
                Ok(false) => coalesced,
                Err(_) => &mut counters.failed,
            } += 1;
            self.values_taken[setting.value.priority() as usize] += 1 + setting.replaced;
        }
        self.settings = settings;
    }

    fn remember(&mut self, setting: &Setting, backend: &impl Backend) -> Result<(), Refusal> {
        let (stamp, oldest_post) = (setting.stamp, self.oldest_post);
        match setting.value {
            Value::Position(id, position) => {
                self.object(id)?.position.add(stamp, position, oldest_post)
            }
            Value::Parameter(id, parameter, value) => {
                backend.check_parameter(parameter, value)?;
                let parameters = match id {
                    Some(id) => &mut self.object(id)?.parameters,
                    None => &mut self.globals,
                };
                parameters.of(parameter).add(stamp, value, oldest_post);
            }
        }
        Ok(())
    }

    /// Gives a value to what is playing, unless a later one has replaced it. Returns whether it did.
    fn apply_if_latest(
        &mut self,
        setting: &Setting,
        backend: &mut impl Backend,
    ) -> Result<bool, Refusal> {
        let stamp = setting.stamp;
        match setting.value {
            Value::Position(id, position) => {
                let object = self.object(id)?;
                let is_latest = object.position.is_latest(stamp);
                is_latest.then(|| object.move_sounds(position, backend))
            }
            Value::Parameter(Some(id), parameter, value) => {
                backend.check_parameter(parameter, value)?;
                let object = self.object(id)?;
                let is_latest = object.parameters.of(parameter).is_latest(stamp);
                is_latest.then(|| object.tune_sounds(parameter, value, backend))
            }
            Value::Parameter(None, parameter, value) => {
                // The backend gets a bad value too, so that its refusal is traced.
                let is_bad = backend.check_parameter(parameter, value).is_err();
                let is_given = is_bad || self.globals.of(parameter).is_latest(stamp);
                is_given.then(|| backend.set_parameter(None, parameter, value))
            }
        }
        .transpose()
        .map(|given| given.is_some())
    }
}
