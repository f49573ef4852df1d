//! Files that released versions saved.

use std::path::{Path, PathBuf};

use foley::{
    Document, Engine, EngineBuilder, Gain, Json, Project, SampleRate, Script, ScriptPlayer,
    Seconds,
    definition::{Emitter, Event, Pack, Playlist, Pool, Profile, Settings, Surface, Trigger},
    testing::Audio,
};
use foley_tests::studio::demo_folder;

fn releases() -> Vec<PathBuf> {
    let entries = demo_folder().join("../formats").read_dir().unwrap();
    let folders = Vec::from_iter(entries.map(|it| it.unwrap().path()).filter(|it| it.is_dir()));
    assert!(!folders.is_empty());
    folders
}

fn render(script: &Path, builder: EngineBuilder) -> Audio {
    let parsed = Script::open(script);
    assert_eq!(parsed.problems.to_string(), "");
    let builder = builder.rate(SampleRate::new(8000).unwrap());
    let mut player = ScriptPlayer::new(parsed.value.unwrap(), builder).unwrap();
    let heard = Audio::of_script(&mut player);
    assert_eq!(format!("{}{}", player.take_problems(), player.engine().problems()), "");
    heard
}

#[test]
fn projects_banks_scripts_and_recordings_sound_as_they_did() {
    for release in releases() {
        let kept = Audio::open(release.join("heard.wav")).unwrap();
        assert!(kept.peak() > Gain(0.1));
        for project in ["project", "banks"] {
            for script in ["script.json", "recording.json"] {
                let builder = Engine::builder(Project::open(release.join(project)).unwrap());
                // A recording runs on to the end of its last quantum.
                let heard =
                    render(&release.join(script), builder).between(Seconds(0.0), Seconds(1.0));
                let difference = kept.compare(&heard, Gain(0.0)).unwrap();
                assert_eq!(difference, None, "{script} from {project} in {release:?}");
            }
        }
    }
}

/// An unknown key would be a warning.
fn opens_whole<T: Document>(path: PathBuf) {
    let parsed = T::from_json(&std::fs::read(&path).unwrap());
    assert_eq!(parsed.problems.to_string(), "", "{path:?}");
    let saved = parsed.value.unwrap().to_tree();
    let again: Json = T::from_tree(&saved).into_result().unwrap().to_tree();
    assert_eq!(again, saved, "{path:?}");
}

#[test]
fn every_document_opens_with_every_key_known() {
    for release in releases() {
        opens_whole::<Settings>(release.join("project/foley.json"));
        opens_whole::<Event>(release.join("project/events/fire.json"));
        opens_whole::<Pack>(release.join("project/packs/shot.json"));
        opens_whole::<Profile>(release.join("project/profiles/hero.json"));
        opens_whole::<Surface>(release.join("project/surfaces/snow.json"));
        opens_whole::<Playlist>(release.join("project/sounds/chimes.playlist.json"));
        opens_whole::<Pool>(release.join("project/sounds/grit.pool.json"));
        opens_whole::<Emitter>(release.join("emitter.json"));
        opens_whole::<Trigger>(release.join("trigger.json"));
    }
}
