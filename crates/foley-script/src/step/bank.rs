//! Loading and unloading banks.

use foley_core::Refusal;
use foley_engine::Engine;
use foley_json::internal::Form;

use super::Family;
use crate::{bindings::Bindings, names::NameCheck};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum BankStep {
    /// Loads the sounds of this event, pack or sound ahead of its plays.
    Load(String),
    /// Loads this bank, unless it is loaded.
    LoadBank(String),
    /// Unloads this bank.
    UnloadBank(String),
}

impl Family for BankStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        match self {
            Self::Load(name) => names.playable("load", name),
            Self::LoadBank(name) => names.bank("loadBank", name),
            Self::UnloadBank(name) => names.bank("unloadBank", name),
        }
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        match self {
            Self::LoadBank(name) if engine.banks().any(|bank| bank == name) => {}
            Self::LoadBank(name) => {
                if let Err(problems) =
                    engine.open_bank(name).and_then(|bank| engine.load_bank(bank))
                {
                    bindings.problems.extend(problems);
                }
            }
            Self::Load(name) => _ = engine.start_loading(name.as_str())?,
            Self::UnloadBank(name) => engine.unload_bank(name)?,
        }
        Ok(())
    }
}
