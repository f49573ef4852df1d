//! `foley similar`.

use std::path::PathBuf;

use foley::Project;
use foley_assets::internal::SoundStoreExt;
use serde_json::json;

use crate::{
    loading::with_bar,
    messages::{Failure, answer},
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project's folder, or a folder of its banks
    project: PathBuf,
    /// A sound's id
    sound: String,
    /// How many to list
    #[arg(long, default_value_t = 20)]
    count: usize,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(Arguments { project, sound, count, json }: &Arguments) -> Result<(), Failure> {
    let mut sounds = Project::open(project)?.sounds;
    if sounds.find(sound).is_ok() {
        with_bar("listening", |watch| sounds.index_with(watch));
    }
    let nearest = sounds.similar(sound, *count).map_err(|cause| Failure::Input(cause.into()))?;
    if *json {
        let rounded = |distance: f32| (f64::from(distance) * 1000.0).round() / 1000.0;
        answer(json!(Vec::from_iter(
            nearest.iter().map(|it| json!({ "id": it.id, "distance": rounded(it.distance) }))
        )));
    } else {
        nearest
            .iter()
            .for_each(|it| answer(format_args!("{:6.2}  {}", it.distance, it.id.escape_debug())));
    }
    Ok(())
}
