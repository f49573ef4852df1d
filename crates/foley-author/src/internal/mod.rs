//! What only Foley's own tools use. None of it is promised.

mod gather;
mod init;
mod lines;
mod lock;
mod output;
mod scan;
mod schema_files;
mod upgrade;
mod wav;

use foley_core::Problem;

pub use init::{Initialised, fits_no_id, init};
pub use lines::{Coverage, LineSurvey};
pub(crate) use lock::ProjectLock;
pub use output::{OutputFile, StagedFile};
pub(crate) use output::{failure, write_file};
pub use scan::{bind_footsteps, read_footsteps};
pub use schema_files::{SCHEMA_FOLDER, write_schemas};
pub use upgrade::Upgrade;
pub use wav::name_speakers;

pub use crate::{
    formats::{check_as, format_names, format_shapes},
    reference::{Reference, value_words},
};

/// Something that a tool has done or found, told as it goes.
pub enum Step<'a> {
    /// A file that it passed over, and why.
    Warning(&'a Problem),
    /// It copied sounds into `sounds/`.
    Copied {
        /// How many.
        count: usize,
        /// Whether every original, of this run or an earlier one, has a copy that is the same.
        are_all_alike: bool,
    },
    /// It wrote so many events, which are too many to name.
    WroteEvents(usize),
    /// It wrote this file of the project.
    Wrote(&'a str),
}
