//! Setting parameters.

use foley_core::{ParameterId, Refusal, definition::ParameterValue};
use foley_json::internal::Form;
use serde_json::json;

use super::Checked;
use crate::{
    Engine,
    catalog::Catalog,
    link::Action,
    state::Core,
    trace::{Line, short},
};

/// A parameter and a value for it. As a command of its own, it sets the global value.
#[derive(Clone, Copy)]
pub(crate) enum ParameterSetting<'a> {
    Named(&'a str, &'a ParameterValue<'a>),
    ById(ParameterId, f32),
}

impl<'a> ParameterSetting<'a> {
    /// The parameter, and the number that the value stands for.
    pub fn resolve(self, catalog: &Catalog) -> Result<(ParameterId, f32), Refusal> {
        match self {
            Self::Named(name, value) => catalog.parameter_value(name, value),
            Self::ById(id, value) => {
                Ok((id, catalog.parameter(id).ok_or(Refusal::UnknownName)?.number(&value.into())?))
            }
        }
    }

    pub(super) fn describe(self, catalog: &Catalog, line: &mut Line) {
        line.describe("parameter", || match self {
            Self::Named(name, ParameterValue::Number(number)) => json!({ "parameter": name, "value": short(*number) }),
            Self::Named(name, label) => json!({ "parameter": name, "value": label.write() }),
            Self::ById(id, number) => {
                json!({ "parameter": catalog.parameter(id).map(|it| &it.name), "value": short(number) })
            }
        });
    }

    pub(super) fn check_global(self, core: &Core, line: &mut Line) -> Result<Checked, Refusal> {
        self.describe(&core.catalog, line);
        let (id, number) = self.resolve(&core.catalog)?;
        Ok(Checked::Change(Action::Parameter(id, number)))
    }
}

impl Engine {
    /// Sets a parameter for the mixer, and for every instance that has no value of its own.
    pub fn set_parameter<'a>(
        &mut self,
        name: &str,
        value: impl Into<ParameterValue<'a>>,
    ) -> Result<(), Refusal> {
        self.run(ParameterSetting::Named(name, &value.into()))
    }

    /// A parameter's id, for a [`Submitter`](crate::Submitter) or a [`Backend`](crate::Backend).
    pub fn parameter_id(&self, name: &str) -> Option<ParameterId> {
        self.core.catalog.project.settings.parameter(name).map(|(id, _)| id)
    }
}
