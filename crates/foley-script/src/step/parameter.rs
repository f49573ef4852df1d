//! Setting parameters.

use foley_core::{Refusal, definition::ParameterValue};
use foley_engine::{Engine, internal::EngineExt};
use foley_json::internal::{Form, Object};

use super::Family;
use crate::{
    bindings::{Bindings, Handle},
    names::NameCheck,
};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum ParameterStep {
    /// Sets this parameter: globally, or for one instance, rig or object.
    Parameter(String, Setting),
}

#[derive(Clone, Debug, PartialEq, Form)]
#[form(check = Self::check)]
pub(crate) struct Setting {
    /// Its new value.
    #[form(required, default = ParameterValue::Number(0.0))]
    value: ParameterValue<'static>,
    /// The instance or emitter that has the value.
    instance: Option<String>,
    /// The rig that has the value.
    rig: Option<String>,
    /// The object that has the value.
    object: Option<String>,
}

impl ParameterStep {
    pub fn global(name: &str, value: f32) -> Self {
        Self::Parameter(name.to_owned(), Setting { value: value.into(), ..Setting::default() })
    }
}

impl Setting {
    fn check(&self, object: &Object<'_>) {
        if [&self.instance, &self.rig, &self.object].into_iter().flatten().count() > 1 {
            object.error("", "a parameter is set for only one of an instance, a rig and an object");
        }
    }
}

impl Family for ParameterStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        let Self::Parameter(name, Setting { value, instance, rig, object }) = self;
        names.parameter("parameter", name, value);
        if let Some(instance) = instance {
            names.handle("instance", instance);
        } else if let Some(rig) = rig {
            names.rig(rig);
        } else if let Some(object) = object {
            names.object(object);
        }
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        let Self::Parameter(name, Setting { value, instance, rig, object }) = self;
        let value = value.clone();
        if let Some(instance) = instance {
            if let Handle::Emitter(id) = bindings.handles.get(instance)? {
                return engine.emitter_mut(id).set_parameter(name, value);
            }
            engine.set_instance_parameter(bindings.instance(engine, instance)?, name, value)
        } else if let Some(rig) = rig {
            engine.rig_mut(bindings.rigs.get(rig)?)?.set_parameter(name, value)
        } else if let Some(object) = object {
            let (id, number) = engine.catalog().parameter_value(name, &value)?;
            engine.submitter().set_parameter(bindings.objects.get(object)?, id, number)
        } else {
            engine.set_parameter(name, value)
        }
    }
}
