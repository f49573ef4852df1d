//! The head that headphones use, on the game thread.

use std::sync::Arc;

use foley_assets::{
    Project,
    internal::{HeadFile, ProjectExt},
};
use foley_core::{Listening, Problem, SampleRate};
use foley_spatial::Head;

/// The head in a SOFA file.
pub fn read_head(file: &HeadFile, rate: SampleRate) -> Result<Arc<Head>, Problem> {
    Head::from_sofa(&file.read()?, rate).map_err(|problem| problem.in_file(&file.file))
}

#[derive(Default)]
pub(crate) struct Heads {
    pub listening: Listening,
    /// What the project chose when it was last looked at.
    chosen: Option<Result<HeadFile, Problem>>,
    /// `None` until the built-in head is first needed.
    pub head: Option<Arc<Head>>,
    /// Earlier ones, which the audio thread may still have. It must not be the one to free them.
    replaced: Vec<Arc<Head>>,
}

impl Heads {
    /// Takes the head that the project chooses, and returns whether that is another. If it cannot be read, the last
    /// good one stays.
    pub fn follow(&mut self, project: &Project, rate: SampleRate) -> Result<bool, Problem> {
        let chosen = project.chosen_head();
        if chosen == self.chosen {
            return Ok(false);
        }
        self.chosen.clone_from(&chosen);
        let head = chosen.map(|file| read_head(&file?, rate)).transpose()?;
        self.replaced.retain(|old| Arc::strong_count(old) > 1);
        self.replaced.extend(std::mem::replace(&mut self.head, head));
        Ok(true)
    }

    /// The head that the audio thread needs for `listening`.
    pub fn for_listening(&mut self, listening: Listening, rate: SampleRate) -> Option<Arc<Head>> {
        (listening == Listening::Headphones)
            .then(|| self.head.get_or_insert_with(|| Head::kemar(rate)).clone())
    }
}
