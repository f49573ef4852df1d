//! `--parameter`: a first value for a parameter, or a sweep.

use std::str::FromStr;

use foley::{
    Script, Seconds,
    definition::{ParameterValue, Settings},
};
use foley_core::internal::SettingsExt;
use foley_json::internal::did_you_mean;
use foley_script::internal::ScriptExt;

use crate::messages::Failure;

/// The length of a sweep when nothing else gives one.
const USUAL_SWEEP: Seconds = Seconds(10.0);

#[derive(Clone)]
pub(crate) struct Assignment {
    name: String,
    value: String,
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE or NAME=FROM..TO")?;
        Ok(Self { name: name.to_owned(), value: value.to_owned() })
    }
}

impl Assignment {
    /// Makes its first value the parameter's default, so that smoothing has no way to go. Returns a sweep's two ends.
    pub fn set_default(&self, settings: &mut Settings) -> Result<Option<[f32; 2]>, Failure> {
        let Self { name, value } = self;
        let refuse = |cause: String| Failure::Usage(format!("--parameter: {cause}"));
        let (id, parameter) =
            settings.parameter(name).ok_or_else(|| refuse(settings.no_parameter(name)))?;
        let number = |text: &str| {
            let given = text
                .parse::<f32>()
                .ok()
                .filter(|_| parameter.labels.iter().all(|label| label != text));
            match (given, parameter.number(&given.map_or(text.into(), ParameterValue::from))) {
                (Some(given), Ok(held)) if given != held => Err(refuse(format!(
                    "{name:?} cannot be {given}; the nearest that it can be is {held}"
                ))),
                (_, Ok(number)) => Ok(number),
                (_, Err(_)) => Err(refuse(format!(
                    "{text:?} is not a number or a label of {name:?}{}",
                    did_you_mean(text, &parameter.labels)
                ))),
            }
        };
        let (first, last) =
            match value.split_once("..").filter(|_| !parameter.labels.contains(value)) {
                Some((from, to)) => (number(from)?, Some(number(to)?)),
                None => (number(value)?, None),
            };
        settings.parameters[usize::from(id.0)].default = Some(first.into());
        Ok(last.map(|last| [first, last]))
    }

    pub fn apply(&self, settings: &mut Settings, script: &mut Script) -> Result<(), Failure> {
        if let Some(ends) = self.set_default(settings)? {
            let length = script.stated_length().unwrap_or(USUAL_SWEEP);
            script.set_seconds(length);
            script.add_sweep(&self.name, ends, length);
        }
        Ok(())
    }
}
