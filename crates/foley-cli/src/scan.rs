//! `foley scan`.

use std::path::PathBuf;

use foley::scan::FootstepClip;
use foley_author::internal::{bind_footsteps, read_footsteps};
use serde_json::json;

use crate::messages::{Failure, answer, note, tell, tell_step};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder of footstep clips
    folder: PathBuf,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    /// Adds the clips, as surface-tagged entries, to a profile of the project that the folder is in
    #[arg(long)]
    write: bool,
    /// The profile to add them to
    #[arg(long, default_value = "player", requires = "write", value_parser = profile_name)]
    profile: String,
}

fn profile_name(text: &str) -> Result<String, &'static str> {
    let is_inside = text
        .split(['/', '\\'])
        .all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(':'));
    is_inside.then(|| text.to_owned()).ok_or("expected a name within profiles/")
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (rows, problems) = read_footsteps(&arguments.folder)?;
    tell(&problems);
    if arguments.json {
        let row = |(path, clip): &(String, FootstepClip)| json!({ "path": path, "surface": clip.surface, "activity": clip.activity, "modifier": clip.modifier, "variant": clip.variant });
        answer(json!(rows.iter().map(row).collect::<Vec<_>>()));
    } else {
        for (path, clip) in &rows {
            let [surface, modifier] =
                [&clip.surface, &clip.modifier].map(|text| text.as_deref().unwrap_or("-"));
            answer(format_args!(
                "{surface:<14} {:<7} {modifier:<10} {:>3}  {}",
                clip.activity,
                clip.variant,
                path.escape_debug()
            ));
        }
        note(format_args!("{} clips read, {} not", rows.len(), problems.len()));
    }
    if arguments.write {
        bind_footsteps(&arguments.folder, &rows, &arguments.profile, &mut tell_step)?;
    }
    Ok(())
}
