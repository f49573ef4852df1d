//! `foley init`.

use std::path::PathBuf;

use foley_author::internal::{Initialised, fits_no_id, init};
use serde_json::json;

use crate::messages::{Failure, answer, note, some_of, tell, tell_step};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project, an empty folder, or a folder of sounds
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Prints what was bound, and what was not, as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(Arguments { folder, json }: &Arguments) -> Result<(), Failure> {
    let Initialised { bound, unbound, silent, events } = init(folder, &mut tell_step)?;
    if *json {
        let unbound: Vec<_> =
            unbound.iter().map(|it| json!({ "path": it.file, "reason": it.message })).collect();
        answer(
            json!({ "bound": bound, "unbound": unbound, "idsWithNoFile": silent, "events": events }),
        );
        return Ok(());
    }
    let (plain, faulty): (Vec<_>, Vec<_>) = unbound.iter().cloned().partition(fits_no_id);
    tell(&faulty);
    if plain.len() > 1 {
        note(format_args!(
            "{} sounds fit no id, and play by their own names: {}",
            plain.len(),
            some_of(&plain)
        ));
    } else {
        tell(&plain);
    }
    if bound > 0 && !silent.is_empty() {
        note(format_args!("no file is named for: {}", Vec::from_iter(silent).join(", ")));
    }
    note(match (bound, unbound.len()) {
        (0, 0) => "put sound files under sounds/, and run this again".to_owned(),
        (bound, unbound) => format!("{bound} sounds bound, {unbound} not"),
    });
    Ok(())
}
