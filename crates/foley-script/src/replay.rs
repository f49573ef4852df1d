//! Playing a recording, and saying where today's project differs from the one that was recorded.

use std::collections::{BTreeSet, HashSet};

use foley_assets::internal::SoundStoreExt;
use foley_core::{Problems, Refusal};
use foley_engine::{
    Engine,
    internal::{
        Catalog, EngineExt,
        recording::{RecordedLine, ReplayIds, Step, fingerprint, fingerprint::Fingerprints},
    },
};

use crate::recording::Recording;

#[derive(Default)]
pub(crate) struct Replay {
    ids: ReplayIds,
    told: HashSet<String>,
    pub problems: Problems,
}

impl Replay {
    pub fn new(recording: &Recording, engine: &mut Engine) -> Self {
        let (mut replay, mut then) = (Self::default(), recording.header.files.clone());
        for line in &recording.lines {
            if let Step::Loaded(files) = &line.0.step {
                then.extend(files.clone());
            }
        }
        let now = fingerprint::of_definitions(&engine.catalog().project);
        for file in then.keys().chain(now.keys()).collect::<BTreeSet<_>>() {
            let how = match (then.get(file), now.get(file)) {
                (None, _) => "been added",
                (_, None) => "gone",
                (then, now) if then != now => "changed",
                _ => continue,
            };
            replay.tell(format!("{file} has {how} since this was recorded"));
        }
        replay
    }

    fn tell(&mut self, cause: String) {
        if self.told.insert(cause.clone()) {
            self.problems.warn("", cause);
        }
    }

    pub fn run(&mut self, engine: &mut Engine, line: &RecordedLine) {
        let mut outcome = engine.replay(line, &mut self.ids);
        if let Step::Define(number, _, sounds) = &line.step {
            outcome = self.compare_sounds(engine.catalog(), *number, sounds);
        } else if let Step::Edited(files) = &line.step {
            let (files, at) = (files.join(", "), line.at);
            self.tell(format!(
                "{files} changed {at:.2} s into the recording; all of it plays with today's files"
            ));
        } else if let Step::LeftOut(name) = &line.step {
            self.tell(format!("the live source {name:?} had people's voices, which were not recorded; here it is silent"));
        } else if let Step::Lost(name) = &line.step {
            self.tell(format!("some of the live source {name:?} is missing, as an update came late while this was recorded"));
        } else if matches!(&line.step, Step::Note(note) if note["type"] == "dropout") {
            self.tell("a stream dropped out while this was recorded; here it does not".to_owned());
        }
        // A command can come just after its instance has ended, as it could live.
        if let Some(refusal) = outcome.err().filter(|refusal| *refusal != Refusal::Stale) {
            self.tell(format!("a recorded step is now refused: {refusal}"));
        }
    }

    fn compare_sounds(
        &mut self,
        catalog: &Catalog,
        playable: u32,
        then: &Fingerprints,
    ) -> Result<(), Refusal> {
        for id in then.keys().filter(|id| catalog.project.sounds.find(id).is_err()) {
            self.tell(format!("the sound {id:?} has gone since this was recorded"));
        }
        let playable = *self.ids.playables.get(&playable).ok_or(Refusal::UnknownName)?;
        for (id, now) in fingerprint::of_sounds(catalog.graph(playable)?) {
            if then.get(&id).is_some_and(|then| *then != now) {
                self.tell(format!("the sound {id:?} has changed since this was recorded"));
            }
        }
        Ok(())
    }
}
