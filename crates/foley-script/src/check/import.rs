//! Rules in `import` that are unlikely to be what was meant.

use foley_assets::{
    Project,
    internal::{OnDemandExt, Policy, SoundStoreExt, is_sound},
};
use foley_core::{Problems, Residency, Seconds, SoundLibrary};

pub(super) fn of_project(project: &mut Project) -> Problems {
    let mut problems = Problems::default();
    for (index, rule) in project.settings.import.iter().enumerate() {
        let prefix = &rule.prefix;
        if !prefix.is_empty() && !project.sounds.paths().any(|path| Policy::fits(prefix, path)) {
            let hint =
                if prefix.contains('*') { "; it is the start of an id, not a pattern" } else { "" };
            problems.warn(
                format!("import[{index}].match"),
                format!("no sound's id starts with {prefix:?}{hint}"),
            );
        }
        if rule.ambisonic.is_some() {
            let paths =
                project.sounds.paths().filter(|path| is_sound(path) && Policy::fits(prefix, path));
            for path in Vec::from_iter(paths.map(str::to_owned)) {
                let sound =
                    project.sounds.outlines(false).load(&path, Residency::Streamed, Seconds(0.0));
                if sound.is_ok_and(|sound| sound.channels() < 4) {
                    let cause = format!(
                        "{path:?} has under four channels, so it plays as an ordinary sound"
                    );
                    problems.warn(format!("import[{index}].ambisonic"), cause);
                }
            }
        }
    }
    problems
}
