//! Reading what a sound library's folders and file names say.
//!
//! ```
//! use foley_assets::internal::scan::FootstepClip;
//!
//! let clip = FootstepClip::parse("Footsteps_Snow/Footsteps_Snow_Walk/Footsteps_Snow_Hard_Walk_12.wav")?;
//! assert_eq!((clip.surface.as_deref(), clip.activity.as_str(), clip.variant), (Some("snow"), "walk", 12));
//! assert_eq!(clip.modifier.as_deref(), Some("hard"));
//! # Ok::<(), foley_assets::internal::scan::NotFootsteps>(())
//! ```

mod footsteps;
mod words;

use std::path::Path;

use foley_core::Problems;

pub use footsteps::{FootstepClip, NotFootsteps};
pub use words::words;

/// The path, in forward slashes, of each sound file under `folder`, in order. Hidden files such as
/// macOS's `._` ones, and other kinds such as `.meta`, are passed over.
pub fn sound_files(folder: &Path, problems: &mut Problems) -> Vec<String> {
    let files = crate::folder::files_under(folder, &folder.display().to_string(), problems);
    files.into_iter().map(|(path, _)| path).filter(|path| crate::sounds::is_sound(path)).collect()
}

/// Whether a project takes a file of this name for a sound.
pub fn is_sound_name(name: &str) -> bool {
    crate::sounds::is_sound(name)
}
