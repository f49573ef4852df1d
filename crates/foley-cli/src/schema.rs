//! `foley schema`: JSON Schemas, so that text editors complete and check every format.

use std::path::PathBuf;

use foley_author::{
    internal::{SCHEMA_FOLDER, write_schemas},
    schemas,
};

use crate::messages::{Failure, answer, note};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Prints this format's schema, in place of writing them all
    #[arg(value_parser = foley_author::internal::format_names(), conflicts_with = "output")]
    format: Option<String>,
    /// The folder to write them to
    #[arg(short, long, value_name = "DIR", default_value = SCHEMA_FOLDER)]
    output: PathBuf,
}

pub(crate) fn run(Arguments { format, output }: &Arguments) -> Result<(), Failure> {
    match format.as_ref().and_then(|wanted| schemas().find(|(name, _)| name == wanted)) {
        Some((_, schema)) => answer(format_args!("{schema:#}")),
        None => {
            note(format_args!("{} schemas are in {}", write_schemas(output)?, output.display()))
        }
    }
    Ok(())
}
