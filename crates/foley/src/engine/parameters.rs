//! Setting parameters.

use foley_core::{InstanceId, ParameterId, Refusal, definition::ParameterValue};
use foley_voice::Change;
use serde_json::{Value, json};

use super::Stage;
use crate::{Engine, link::Action, trace::short};

impl Stage {
    pub(crate) fn parameter(
        &self,
        name: &str,
        value: &ParameterValue<'_>,
    ) -> Result<(ParameterId, f32), Refusal> {
        let (id, parameter) =
            self.catalog.project.settings.parameter(name).ok_or(Refusal::UnknownName)?;
        Ok((id, parameter.number(value)?))
    }

    pub(super) fn set_parameter(
        &mut self,
        instance: Option<InstanceId>,
        name: &str,
        value: &ParameterValue<'_>,
    ) -> Result<(), Refusal> {
        let setting = self.parameter(name, value);
        self.send_parameter(
            instance,
            setting,
            || json!({ "parameter": name, "value": describe(value) }),
        )
    }

    pub(super) fn parameter_by_id(&self, id: ParameterId, value: f32) -> Result<f32, Refusal> {
        let parameter = self.catalog.project.settings.parameters.get(usize::from(id.0));
        parameter.ok_or(Refusal::UnknownName)?.number(&value.into())
    }

    pub(super) fn set_parameter_by_id(
        &mut self,
        instance: Option<InstanceId>,
        id: ParameterId,
        value: f32,
    ) -> Result<(), Refusal> {
        let parameter = self.catalog.project.settings.parameters.get(usize::from(id.0));
        let setting = self.parameter_by_id(id, value).map(|number| (id, number));
        let name = parameter.filter(|_| self.trace.is_on).map(|parameter| parameter.name.clone());
        self.send_parameter(
            instance,
            setting,
            || json!({ "parameter": name, "value": short(value) }),
        )
    }

    fn send_parameter(
        &mut self,
        instance: Option<InstanceId>,
        setting: Result<(ParameterId, f32), Refusal>,
        details: impl FnOnce() -> Value,
    ) -> Result<(), Refusal> {
        match instance {
            Some(instance) => self.change(
                "parameter",
                instance,
                setting.map(|(id, value)| Change::Parameter(id, value)),
                details,
            ),
            None => self.command(
                "parameter",
                setting.map(|(id, value)| Action::Parameter(id, value)),
                details,
            ),
        }
    }
}

pub(super) fn describe(value: &ParameterValue<'_>) -> Value {
    match value {
        ParameterValue::Number(number) => short(*number),
        ParameterValue::Label(label) => json!(label),
        _ => Value::Null,
    }
}

impl Engine {
    /// Sets a parameter for the mixer, and for every instance that has no value of its own.
    pub fn set_parameter<'a>(
        &mut self,
        name: &str,
        value: impl Into<ParameterValue<'a>>,
    ) -> Result<(), Refusal> {
        self.stage.set_parameter(None, name, &value.into())
    }

    /// Gives one instance a value of its own for a parameter.
    pub fn set_instance_parameter<'a>(
        &mut self,
        instance: InstanceId,
        name: &str,
        value: impl Into<ParameterValue<'a>>,
    ) -> Result<(), Refusal> {
        self.stage.set_parameter(Some(instance), name, &value.into())
    }

    /// A parameter's id, for a [`Submitter`](crate::Submitter) or a [`Backend`](crate::Backend).
    pub fn parameter_id(&self, name: &str) -> Option<ParameterId> {
        self.stage.catalog.project.settings.parameter(name).map(|(id, _)| id)
    }
}
