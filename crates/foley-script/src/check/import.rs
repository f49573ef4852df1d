//! Rules in `import` that are unlikely to be what was meant.

use foley_assets::{
    Project,
    internal::{Policy, SoundStoreExt},
};
use foley_core::Problems;

pub(super) fn of_project(project: &Project) -> Problems {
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
    }
    problems
}
