//! Validating a whole project.

use foley_assets::Project;
use foley_core::{
    EffectKind, Problem, Problems, Residency, Seconds, SoundLibrary, definition::Source,
};

use crate::catalog::Catalog;

/// Everything that an engine would find wrong with `project`, given the game's own `effects`; and
/// besides, names that fit two things, 3D loops whose limit is under the budget, and sounds that no definition uses or that do not decode.
pub fn check(project: Project, effects: &[EffectKind]) -> Problems {
    let mut problems = foley_mixer::check(&project.settings, effects).in_file("foley.json");
    let mut catalog = Catalog::new(project);
    problems.extend(std::mem::take(&mut catalog.problems));

    for source in catalog.definitions() {
        if let Err((_, cause)) = catalog.source_named(source.name()) {
            let Project { events, packs, .. } = &catalog.project;
            let file = if let Source::Event(name) = &source {
                events.file(name)
            } else {
                packs.file(source.name())
            };
            problems.push(Problem::error("", cause).in_file(&file));
        }
    }

    let budget = catalog.project.settings.scene.budget;
    for (name, event) in catalog.project.events.iter() {
        let is_loop = catalog
            .compiled(Source::Event(name.to_owned()))
            .is_some_and(|graph| graph.is_endless());
        if let Some(most) =
            event.max_instances.filter(|most| event.is_3d && is_loop && *most < budget)
        {
            let cause = format!(
                "only {most} emitters of this 3D loop can be live, though the scene's budget is {budget}"
            );
            problems.push(
                Problem::warning("maxInstances", cause).in_file(&catalog.project.events.file(name)),
            );
        }
    }

    let sounds = &mut catalog.project.sounds;
    for path in sounds.unused().map(str::to_owned).collect::<Vec<_>>() {
        let unused = Problem::warning("", "unused: no event, pack or profile plays it");
        let set = sounds.set(&path).map(|set| set.map(drop));
        problems.push(
            match set.unwrap_or_else(|| {
                sounds
                    .load(&path, Residency::Streamed, Seconds(0.0))
                    .map(drop)
                    .map_err(|it| it.message)
            }) {
                Ok(()) => unused.in_file(&format!("sounds/{path}")),
                Err(cause) => Problem::error("", cause),
            },
        );
    }
    problems.extend(sounds.take_warnings());
    problems
}
