//! Swapping a running loop for its edited version.

use std::sync::Arc;

use foley_core::{BusId, Frame, InstanceId, Seconds};
use foley_resolve::ChoiceMemory;
use foley_voice::{Change, Start};
use serde_json::json;

use super::stage::{Stage, record_key, sends_of};
use crate::link::Action;

const SWAP_FADE: Seconds = Seconds(0.015);

/// What an endless instance would need to start again as it now is. Kept only while watching.
pub(crate) struct Understudy {
    start: Start,
    is_paused: bool,
    /// Set from the stop of the old version until its end is heard of: when that was, and its position.
    leaving: Option<(Frame, Seconds)>,
    /// Its second start is no news to the game.
    pub has_taken_over: bool,
}

impl Understudy {
    pub fn of(start: &Start) -> Box<Self> {
        let mut start = start.clone();
        start.chooser = None;
        Box::new(Self { start, is_paused: false, leaving: None, has_taken_over: false })
    }

    /// Returns whether the instance goes on.
    fn follow(&mut self, change: Change) -> bool {
        let start = &mut self.start;
        match change {
            Change::Stop(_) => return false,
            Change::Pause(_) => self.is_paused = true,
            Change::Resume(_) => self.is_paused = false,
            Change::Volume(volume, _) => start.volume = volume,
            Change::Pitch(pitch, _) => start.pitch = pitch,
            Change::Position(position) => start.position = Some(position),
            Change::Direction(direction) => start.direction = Some(direction),
            Change::Occlusion(amount, _) => start.occlusion = Some(amount),
            Change::Parameter(id, value) => {
                let read = start.graph.parameters.iter().zip(&mut start.parameters);
                read.filter(|((read, _), _)| *read == id).for_each(|(_, own)| *own = Some(value));
            }
            _ => {}
        }
        true
    }
}

impl Stage {
    pub(super) fn brief_understudies(&mut self, action: &Action) {
        match *action {
            Action::Instance(id, change) => {
                self.records
                    .get_mut(record_key(id))
                    .map(|record| record.understudy.take_if(|it| !it.follow(change)));
            }
            Action::StopBus(bus, _) => {
                for record in self.records.values_mut() {
                    record.understudy.take_if(|it| self.mixer.is_within(it.start.bus, bus));
                }
            }
            _ => {}
        }
    }

    /// Fades out each loop whose graph has been replaced. One that is paused waits until it is not.
    pub(super) fn dismiss_stale_loops(&mut self) {
        for index in 0..self.records.len() {
            let (id, record) = self.nth_record(index);
            let is_ready =
                record.understudy.as_ref().is_some_and(|it| !it.is_paused && it.leaving.is_none());
            let is_stale = |graph| !Arc::ptr_eq(graph, &record.graph);
            if is_ready
                && self.catalog.graph(record.playable).is_ok_and(is_stale)
                && let Some(status) = self.board.status(id, self.rendered())
                && let Some(mut understudy) = self.records[record_key(id)].understudy.take()
            {
                understudy.leaving = Some((self.rendered(), status.position));
                let _ = self.change(
                    "stop",
                    id,
                    Ok(Change::Stop(Some(SWAP_FADE.into()))),
                    || json!({ "by": "reload" }),
                );
                self.records[record_key(id)].understudy = Some(understudy);
            }
        }
    }

    /// Starts the new version of a loop whose old one has ended, under the same id and in the same
    /// place. Returns whether it did.
    pub(super) fn take_over(&mut self, id: InstanceId) -> bool {
        let now = self.rendered();
        let Some(record) = self.records.get_mut(record_key(id)) else { return false };
        let Some(mut understudy) = record.understudy.take() else { return false };
        let (Some((left_at, position)), Ok(graph)) =
            (understudy.leaving.take(), self.catalog.graph(record.playable))
        else {
            return false;
        };
        let start = &mut understudy.start;
        let own: Vec<_> =
            start.graph.parameters.iter().map(|(id, _)| *id).zip(start.parameters).collect();
        start.parameters = std::array::from_fn(|index| {
            own.iter()
                .find(|(id, _)| graph.parameters.get(index).is_some_and(|(read, _)| read == id))?
                .1
        });
        if start.graph.bus != graph.bus {
            start.bus = graph.bus.and_then(|name| self.mixer.bus(name)).unwrap_or(BusId::MASTER);
        }
        start.sends = sends_of(graph, &self.mixer);
        start.offset =
            Seconds(position.0 + self.rate.seconds(now.0 - left_at.0).0 * f64::from(start.pitch.0));
        (start.frame, start.since, start.sync, start.retrigger, start.fade_in) =
            (now, None, None, None, SWAP_FADE);
        (start.graph, record.graph) = (graph.clone(), graph.clone());

        let (mut start, playable, is_paused) =
            (start.clone(), record.playable, understudy.is_paused);
        start.chooser = Some(Arc::new(ChoiceMemory::new(graph)));
        understudy.has_taken_over = true;
        record.understudy = Some(understudy).filter(|_| graph.is_endless());
        self.send_start(playable, start, true);
        if is_paused {
            let _ = self.change("pause", id, Ok(Change::Pause(Seconds(0.0))), || json!({}));
        }
        true
    }
}
