//! Notices of beats, cues and pieces that are still to come.

use std::{ops::Range, sync::Arc};

use foley_core::{Frame, InstanceId, Refusal, Seconds, Unit};
use foley_voice::{
    Grid,
    internal::{BoardExt, MusicEvent},
};

use super::piece_name;
use crate::{Engine, Notice, state::Core};

const LONGEST: Seconds = Seconds(10.0);

/// What a [`Notice::Ahead`] tells of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Upcoming {
    /// What will be a [`Notice::Beat`].
    #[non_exhaustive]
    Beat {
        /// The bar, from 0.
        bar: u64,
        /// The beat within the bar, from 0.
        beat: u32,
    },
    /// A segment's cue of this name.
    Cue(Arc<str>),
    /// What will be a [`Notice::Piece`].
    Piece(Option<Arc<str>>),
}

/// Something to come, with its frame, and its place in the instance's own time. That place tells it from others,
/// since the frame moves with the pitch.
type Planned = (Frame, f64, Upcoming);

/// One instance whose notices are wanted early.
pub(crate) struct NoticesAhead {
    instance: InstanceId,
    frames: u64,
    /// What lay within that time at the last update, and room for the same at this one.
    told: Vec<Planned>,
    planned: Vec<Planned>,
}

impl Core {
    fn list_planned(
        &self,
        id: InstanceId,
        frames: Range<Frame>,
        list: &mut Vec<Planned>,
    ) -> Option<()> {
        if let Some(music) = self.music(id) {
            music.outlook.pass(music.timing, frames, |frame, time, event| {
                let what = match event {
                    MusicEvent::Beat(bar, beat) => Upcoming::Beat { bar: bar.into(), beat },
                    MusicEvent::Cue(name) => Upcoming::Cue(music.graph.marker_names[name].clone()),
                    MusicEvent::Piece(piece) => {
                        Upcoming::Piece(piece_name(music.score(), piece).cloned())
                    }
                    _ => return,
                };
                list.push((frame, time, what));
            });
            return Some(());
        }
        let (tempo, mut from) = (self.instances.get(id).ok()?.graph.tempo?, frames.start);
        loop {
            let frame =
                self.board.next_on(id, from, tempo, Grid::Beat).filter(|it| *it < frames.end)?;
            let count = ((self.board.status(id, frame)?.position.0 - tempo.offset.0) * tempo.bpm
                / 60.0)
                .round();
            let per_bar = u64::from(tempo.beats_per_bar);
            let beat = Upcoming::Beat {
                bar: count as u64 / per_bar,
                beat: (count as u64 % per_bar) as u32,
            };
            if list.last().is_none_or(|(_, last, _)| *last != count) {
                list.push((frame, count, beat));
            }
            from = Frame(frame.0 + 1);
        }
    }
}

impl Engine {
    /// Has each beat of an instance, and each cue and piece of its music, also told in a [`Notice::Ahead`] up to
    /// `time` before it is mixed. That is at most 10 s, and should be longer than from one update to the next. Zero
    /// turns it off.
    pub fn notify_ahead(&mut self, instance: InstanceId, time: Seconds) -> Result<(), Refusal> {
        if !self.core.instances.get(instance)?.graph.has_beat() {
            return Err(Refusal::NoTempo);
        } else if time.checked()? > LONGEST {
            return Err(Refusal::InvalidNumber);
        }
        let frames = self.core.rate.frames(time);
        match self.ahead.iter_mut().find(|it| it.instance == instance) {
            Some(known) => known.frames = frames,
            None => self.ahead.push(NoticesAhead {
                instance,
                frames,
                told: Vec::new(),
                planned: Vec::new(),
            }),
        }
        Ok(())
    }

    pub(crate) fn notice_ahead(&mut self) {
        let (core, now) = (&self.core, self.core.rendered());
        self.ahead.retain(|it| it.frames > 0 && core.instances.get(it.instance).is_ok());
        for NoticesAhead { instance, frames, told, planned } in &mut self.ahead {
            planned.clear();
            core.list_planned(*instance, now..Frame(now.0 + *frames), planned);
            planned.sort_unstable_by_key(|(frame, _, what)| {
                (*frame, !matches!(what, Upcoming::Piece(_)))
            });
            for (frame, time, what) in &*planned {
                let near = &told[told.partition_point(|it| it.1 < *time)..];
                if !near.iter().take_while(|it| it.1 == *time).any(|it| it.2 == *what) {
                    self.notices.push(Notice::Ahead {
                        instance: *instance,
                        frame: *frame,
                        what: what.clone(),
                    });
                }
            }
            std::mem::swap(told, planned);
        }
    }
}
