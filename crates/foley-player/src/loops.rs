//! Loops that last as long as their cause.

use foley_core::{Lifeline, Name, Post, Request};

use crate::ids;

const IDS: [Name<'static>; 4] = [ids::SLIDE, ids::WALL_RUN, ids::BREATH, ids::HEARTBEAT];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Causes {
    pub slide: bool,
    pub wall_run: bool,
    pub breath: bool,
    pub heartbeat: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Loops {
    /// Each is asked for once, so a profile with no such entry is not asked every frame.
    asked: [bool; IDS.len()],
    lifeline: Lifeline,
}

impl Loops {
    /// `like` gives the state and the surface of any loop that starts.
    pub fn follow(&mut self, causes: Causes, like: Request<'_>, rig: &mut impl Post) {
        let wanted = [causes.slide, causes.wall_run, causes.breath, causes.heartbeat];
        for ((id, asked), is_wanted) in IDS.into_iter().zip(&mut self.asked).zip(wanted) {
            let mut request = like;
            request.event = id;
            match (std::mem::replace(asked, is_wanted), is_wanted) {
                (false, true) => {
                    rig.start_loop(request).into_iter().for_each(|it| rig.tie(it, &self.lifeline))
                }
                (true, false) => drop(rig.stop_loop(id)),
                _ => {}
            }
        }
    }
}
