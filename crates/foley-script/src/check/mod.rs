//! Validating a whole project.

mod file_names;
mod import;
mod lines;
mod music;
mod ranges;

use std::collections::HashMap;

use foley_assets::{
    Project,
    internal::{OnDemandExt, ProjectExt, SoundStoreExt, file_of},
};
use foley_core::{
    EffectKind, Metres, Problem, Problems, Residency, Seconds, SoundLibrary, definition::Source,
};
use foley_engine::internal::{Catalog, read_head};
use foley_mixer::internal::check_with;

pub(crate) const UNUSED: &str = "unused: no event, pack or profile plays it";

/// Everything that an engine would find wrong with `project`, given the game's own `effects`; and
/// besides, names that fit two things, curves and clips that no value reaches, slips in music, lines and languages, 3D loops whose limit is
/// under the budget, and sounds that no definition uses or that do not decode. It keeps no sound in memory.
pub fn check(mut project: Project, effects: &[EffectKind]) -> Problems {
    project.verify_sounds(|_| std::ops::ControlFlow::Continue(()));
    check_verified(project, effects)
}

/// The rest of a [`check`], for a project whose sounds have been verified.
pub fn check_verified(mut project: Project, effects: &[EffectKind]) -> Problems {
    let mut problems =
        check_with(&project.settings, effects, Some(&mut project.sounds)).in_file("foley.json");
    problems.extend(
        project
            .chosen_head()
            .and_then(|file| file.and_then(|file| read_head(&file, Default::default())).err()),
    );
    problems.extend(ranges::of_mixer(&project.settings).in_file("foley.json"));
    problems.extend(file_names::of_files(&project.listed_files()));
    problems.extend(unreached_parts(&project));
    for (name, pack) in project.packs.iter() {
        problems.extend(ranges::of_pack(pack).in_file(&project.packs.file(name)));
    }
    problems.extend(import::of_project(&mut project).in_file("foley.json"));
    let mut catalog = Catalog::new(project, effects);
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
        let graph = catalog.compiled(Source::Event(name.to_owned()));
        if let Some(graph) = graph {
            problems.extend(
                music::of_graph(graph, &catalog.project.settings)
                    .in_file(&catalog.project.events.file(name)),
            );
        }
        let is_loop = graph.is_some_and(|graph| graph.is_endless());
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

    problems.extend(lines::of_lines(&mut catalog));
    problems.extend(std::mem::take(&mut catalog.problems));

    let sounds = &mut catalog.project.sounds;
    for path in sounds.unused().map(str::to_owned).collect::<Vec<_>>() {
        let unused = Problem::warning("", UNUSED);
        let set = sounds.set(&path).map(|set| set.map(drop).map_err(|it| it.message));
        problems.push(
            match set.unwrap_or_else(|| {
                sounds
                    .outlines(false)
                    .load(&path, Residency::Streamed, Seconds(0.0))
                    .map(drop)
                    .map_err(|it| it.message)
            }) {
                Ok(()) => unused.in_file(&file_of(&path)),
                Err(cause) => Problem::error("", cause),
            },
        );
    }
    problems.extend(sounds.take_warnings());
    problems.extend(lines::of_languages(&mut catalog));
    problems
}

fn unreached_parts(project: &Project) -> Problems {
    // An entry can give its event a longer reach, or none at all.
    let mut reaches = HashMap::<&str, f32>::new();
    for entry in project.profiles.iter().flat_map(|(_, profile)| &profile.entries) {
        let own = if entry.spatial == Some(false) {
            f32::INFINITY
        } else {
            entry.max_distance.map_or(0.0, |it| it.0)
        };
        for variant in &entry.variants {
            let reach = reaches.entry(variant.source.name()).or_default();
            *reach = reach.max(own);
        }
    }
    let each = project.events.iter().flat_map(|(name, event)| {
        let reach = Metres(event.distance_max.0.max(reaches.get(name).copied().unwrap_or(0.0)));
        ranges::of_event(event, event.is_3d.then_some(reach), &project.settings)
            .in_file(&project.events.file(name))
    });
    each.collect()
}
