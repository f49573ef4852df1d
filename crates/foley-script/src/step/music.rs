//! Stingers, and saving the place of music.

use foley_core::Refusal;
use foley_engine::Engine;
use foley_json::internal::Form;

use super::Family;
use crate::{bindings::Bindings, names::NameCheck};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum MusicStep {
    /// Plays the stinger of this name.
    Stinger(String, Over),
    /// Saves the place of this instance's music.
    SaveMusic(String, Saved),
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct Over {
    /// The instance whose music has it.
    #[form(required)]
    instance: String,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct Saved {
    /// A name for the place, for a later play's `restore`.
    #[form(key = "as", required)]
    name: String,
}

impl Family for MusicStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        match self {
            Self::Stinger(name, Over { instance }) => {
                names.handle("instance", instance);
                names.stinger(name, instance);
            }
            Self::SaveMusic(instance, Saved { name }) => {
                names.handle("saveMusic", instance);
                names.places.insert(name.clone());
            }
        }
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        match self {
            Self::Stinger(name, Over { instance }) => {
                engine.stinger(bindings.instance(engine, instance)?, name)
            }
            Self::SaveMusic(instance, Saved { name }) => {
                let place = engine
                    .save_music(bindings.instance(engine, instance)?)
                    .ok_or(Refusal::NoMusic)?;
                bindings.places.insert(name.clone(), place);
                Ok(())
            }
        }
    }
}
