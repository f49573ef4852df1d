//! What the game thread knows, apart from its [clients](crate::clients).

mod anchors;
mod effects;
mod heads;
mod history;
mod instances;
mod keys;
mod loop_swap;
mod places;
mod rooms;
mod values;

pub use heads::read_head;
pub(crate) use history::PlayHistory;
pub(crate) use instances::{Record, Timing};
pub(crate) use loop_swap::LoopSwap;

use std::sync::{Arc, atomic::Ordering::Acquire};

use foley_core::{BusId, Frame, InstanceId, Listeners, NameHash, SampleRate, Seed};
use foley_mixer::MixerControl;
use foley_voice::{Board, InstanceStatus};

use crate::{
    catalog::{Catalog, Depth},
    command::{OpenSources, UnknownNames},
    link::GameEnd,
    trace::Trace,
};
use anchors::Anchors;
use history::PlayHistories;
use instances::Instances;

/// The parts that a [command](crate::command) is checked against, and the way to the audio thread.
pub(crate) struct Core {
    pub catalog: Catalog,
    pub mixer: MixerControl,
    pub instances: Instances,
    pub anchors: Anchors,
    pub listeners: Listeners,
    pub heads: heads::Heads,
    pub rooms: rooms::RoomState,
    pub values: values::Values,
    pub effects: effects::EffectPool,
    /// How many buses the audio thread is copying for analyzers and taps.
    pub taps: usize,
    pub sources: OpenSources,
    pub captions: crate::captions::Captions,
    pub histories: PlayHistories,
    pub loader: crate::loading::Loader,
    pub link: GameEnd,
    pub trace: Trace,
    pub unknown_names: UnknownNames,
    /// Set once something looks on.
    pub profiler: Option<Box<crate::profiler::Profiler>>,
    pub board: Arc<Board>,
    pub rate: SampleRate,
    /// The frame that commands are for; 0 for as soon as can be.
    pub scheduled: Frame,
    /// The number of the latest command that was sent.
    pub serial: u64,
}

impl Core {
    pub fn new(
        catalog: Catalog,
        mut link: GameEnd,
        mixer: MixerControl,
        board: Arc<Board>,
        (rate, kernels): (SampleRate, foley_dsp::Kernels),
        seed: Seed,
        is_offline: bool,
    ) -> Self {
        Self {
            instances: Instances::new(catalog.project.settings.instance_pool as usize),
            trace: Trace::new(link.log().is_some()),
            values: values::Values::new(
                catalog.project.settings.parameters.len(),
                catalog.project.settings.instance_pool as usize,
            ),
            heads: Default::default(),
            rooms: rooms::RoomState::new(&catalog.project.settings),
            effects: Default::default(),
            taps: 0,
            sources: OpenSources::new(kernels),
            captions: Default::default(),
            loader: crate::loading::Loader::new(is_offline),
            catalog,
            mixer,
            anchors: Anchors::default(),
            unknown_names: UnknownNames::default(),
            profiler: None,
            listeners: Listeners::default(),
            histories: PlayHistories::new(seed),
            link,
            board,
            rate,
            scheduled: Frame(0),
            serial: 0,
        }
    }

    /// The first frame that has not been rendered.
    #[inline]
    pub fn rendered(&self) -> Frame {
        Frame(self.link.shared.now.load(Acquire))
    }

    /// The earliest frame at which a command given now can take hold.
    #[inline]
    pub fn now(&self) -> Frame {
        self.scheduled.max(self.rendered())
    }

    /// When a command for `frame` takes hold.
    #[inline]
    pub fn timing(&self, frame: Frame) -> Timing {
        let rendered = self.rendered();
        Timing { frame: frame.max(rendered), rendered }
    }

    /// What `name` plays. If it is `for_loading`, a sound that has not been opened is left for a worker to open.
    #[inline]
    pub fn find(
        &mut self,
        name: foley_core::Name<'_>,
        for_loading: bool,
    ) -> Result<foley_core::PlayableId, foley_core::Refusal> {
        let depth = if for_loading { Depth::Guess } else { self.catalog.depth() };
        self.catalog.find_at(name, depth, self.loader.is_loading_a_bank())
    }

    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// Where an instance's playhead is; `None` until the audio thread has started it.
    pub fn status(&self, id: InstanceId) -> Option<InstanceStatus> {
        self.board.status(id, self.rendered())
    }

    pub fn bus_or_master(&self, name: Option<NameHash>) -> BusId {
        name.and_then(|name| self.mixer.bus(name)).unwrap_or(BusId::MASTER)
    }
}
