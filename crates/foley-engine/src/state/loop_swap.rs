//! Hot reload of a running loop: the old version fades out, and the edited one starts in its place.

use std::sync::Arc;

use foley_core::{Frame, InstanceId, Seconds};
use foley_resolve::ChoiceMemory;
use foley_voice::{
    Change, Start,
    internal::{Place, StartExt},
};

use super::Core;
use crate::{
    MusicPlace,
    command::{Cause, InstanceChange, InstanceCommand, NewInstance, StartCommand},
};

const SWAP_FADE: Seconds = Seconds(0.015);

/// What an endless instance would need to start again as it now is. Only a reloadable engine keeps it.
pub(crate) struct LoopSwap {
    start: Start,
    is_paused: bool,
    /// From the stop of the old version until its end is reported: that stop's frame, and its position then.
    fading_since: Option<(Frame, Seconds)>,
    /// Where its music was at that stop.
    place: Option<MusicPlace>,
    /// Whether it has been swapped before. The game is told only of its first start.
    pub has_swapped: bool,
}

impl LoopSwap {
    pub fn of(start: &Start) -> Box<Self> {
        let mut start = start.clone();
        start.chooser = None;
        start.forget_first_values();
        Box::new(Self {
            start,
            is_paused: false,
            fading_since: None,
            place: None,
            has_swapped: false,
        })
    }

    pub(super) fn follow(&mut self, change: Change) {
        if matches!(change, Change::Pause(_) | Change::Resume(_)) {
            self.is_paused = matches!(change, Change::Pause(_));
        }
        self.start.follow(change);
    }
}

impl Core {
    /// Fades out each loop whose graph has been replaced. One that is paused waits until it is not.
    pub fn fade_out_edited_loops(&mut self) {
        for index in 0..self.instances.len() {
            let (id, record) = self.instances.nth(index);
            if record.loop_swap.is_some() && self.status(id).is_some() {
                self.catalog.load_now(record.playable);
            }
            let is_ready = |swap: &LoopSwap| !swap.is_paused && swap.fading_since.is_none();
            let is_edited = |graph| !Arc::ptr_eq(graph, &record.graph);
            let now = self.rendered();
            if record.loop_swap.as_deref().is_some_and(is_ready)
                && self.catalog.graph(record.playable).is_ok_and(is_edited)
                && let Some(status) = self.board.status(id, now)
                && let place = self.music(id).map(|music| music.place(now))
                && let Some(swap) = self.instances.get_mut(id).and_then(|it| it.loop_swap.as_mut())
            {
                swap.fading_since = Some((now, status.position));
                swap.place = place;
                self.change_for_swap(id, InstanceChange::Stop(Some(SWAP_FADE.into())));
            }
        }
    }

    /// Given an instance that was stopped and has ended, starts its edited version if it was stopped for
    /// that. Returns whether it did.
    pub fn swap_loop(&mut self, id: InstanceId) -> bool {
        let swap = self.instances.get(id).ok().and_then(|record| record.loop_swap.as_ref());
        let Some(is_paused) = swap.map(|swap| swap.is_paused) else { return false };
        let has_started = self.execute(StartCommand::SwapLoop(id).into(), None).is_ok();
        if has_started && is_paused {
            self.change_for_swap(id, InstanceChange::Pause(Seconds(0.0)));
        }
        has_started
    }

    fn change_for_swap(&mut self, id: InstanceId, change: InstanceChange<'_>) {
        let _ = self.execute(InstanceCommand { id, change, cause: Cause::Reload }.into(), None);
    }

    /// The edited version starts at the place that the old one would have reached.
    pub fn start_edited_loop(&mut self, id: InstanceId) -> Option<NewInstance> {
        let record = self.instances.get_mut(id)?;
        let (playable, mut swap) = (record.playable, record.loop_swap.take()?);
        let (stopped_at, position) = swap.fading_since.take()?;
        self.catalog.load_now(playable);
        let graph = self.catalog.graph(playable).ok()?.clone();
        self.prepare_effects(&graph).ok()?;
        self.instances.get_mut(id)?.graph = graph.clone();

        let start = &mut swap.start;
        if start.graph.bus != graph.bus {
            start.bus = self.bus_or_master(graph.bus);
        }
        self.instances.get_mut(id)?.bus = start.bus;
        start.set_graph(graph.clone());
        let place = swap.place.take().and_then(|place| place.in_graph(&graph));
        start.set_place(place.map(|place| Place { anchor: Some(position), ..place }));
        start.route_sends(|name| self.mixer.bus(name));
        start.frame = self.rendered();
        let missed = self.rate.seconds(start.frame.0 - stopped_at.0);
        start.offset = Seconds(position.0 + missed.0 * f64::from(start.pitch.0));
        start.fade_in = SWAP_FADE;
        start.since = None;
        start.sync = None;
        start.retrigger = None;

        let mut start = start.clone();
        start.chooser = Some(Arc::new(ChoiceMemory::new(&graph)));
        swap.has_swapped = true;
        if graph.is_endless() {
            self.instances.set_loop_swap(id, swap);
        }
        Some(NewInstance { playable, start, forgets: true })
    }
}
