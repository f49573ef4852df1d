//! A stretch of a recording or a script, as the saved files or the drafts would have it sound.

use foley::{Engine, ScriptPlayer, Seconds, Speakers};
use serde::Deserialize;
use serde_json::json;

use super::samples_reply;
use crate::{
    http::{Refused, Reply},
    studio::Studio,
    workspace::mirror::take_in_on_demand,
};

const LONGEST_STRETCH: f64 = 60.0;
const LATEST_START: f64 = 4.0 * 3600.0;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Side {
    Before,
    After,
}

#[derive(Deserialize)]
pub(crate) struct Stretch {
    file: String,
    side: Side,
    from: f64,
    seconds: f64,
}

impl Studio {
    /// It is played from the start, since what came earlier decides what is picked, limited and still ringing.
    pub fn remix(&self, Stretch { file, side, from, seconds }: &Stretch) -> Result<Reply, Refused> {
        if !(0.0..=LATEST_START).contains(from) || !(0.0..=LONGEST_STRETCH).contains(seconds) {
            return Err(Refused::new(
                422,
                "past the limit of a minute at a time, within four hours",
            ));
        }
        let ((mut project, _), script) = (self.whole_project(), self.script(file)?.into_result()?);
        if *side == Side::Before {
            let changes = self.workspace().undrafted();
            take_in_on_demand(&mut project, changes);
        }
        let mut player =
            ScriptPlayer::remix(script, Engine::builder(project).speakers(Speakers::Stereo))?;
        let rate = player.engine().rate();
        let [mut to_skip, wanted] =
            [from, seconds].map(|it| 2 * rate.frames(Seconds(*it)) as usize);
        let mut samples = Vec::with_capacity(wanted);
        while samples.len() < wanted
            && let Some(chunk) = player.next_chunk()
        {
            let skipped = to_skip.min(chunk.len());
            to_skip -= skipped;
            samples.extend(&chunk[skipped..]);
        }
        samples.resize(wanted, 0.0);
        Ok(samples_reply(&json!({ "hertz": rate.hertz() }), &samples))
    }
}
