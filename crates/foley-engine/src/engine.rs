//! The game thread's half of an engine. Its other methods are with the [commands](crate::command) that
//! they build.

use std::{path::Path, sync::atomic::Ordering::Relaxed};

use foley_assets::Project;
use foley_core::{Clock, Frame, Problems, SampleRate, Seconds, Speakers};
use foley_device::OutputStats;
use parking_lot::Mutex;

use crate::{
    EngineBuilder, Error, Notice, TraceLine,
    clients::Clients,
    music::NoticesAhead,
    outlet::Outlet,
    state::Core,
    update::{EditSources, FaultWatch},
};

/// Plays a project. Call [`update`](Self::update) once a frame.
///
/// A command that has no effect returns a [`Refusal`](crate::Refusal), and leaves everything else
/// playing. Handles are generational, so a stale one is harmless.
pub struct Engine {
    /// First, so that the sound stops before anything else is dropped.
    pub(crate) output: Option<Mutex<Box<dyn Outlet>>>,
    pub(crate) core: Core,
    pub(crate) clients: Clients,
    pub(crate) faults: FaultWatch,
    pub(crate) edits: EditSources,
    pub(crate) ahead: Vec<NoticesAhead>,
    pub(crate) problems: Problems,
    pub(crate) notices: Vec<Notice>,
}

impl Engine {
    /// Opens a project folder, or a folder of its banks, and starts it on the default device.
    ///
    /// Only a bad `foley.json` fails. Other bad files are disabled and listed in
    /// [`problems`](Self::problems).
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::builder(Project::open(folder)?).start()
    }

    /// Sets up an engine for `project`.
    pub fn builder(project: Project) -> EngineBuilder {
        EngineBuilder::new(project)
    }

    /// The errors and warnings found when the project was loaded.
    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    /// The rate that it mixes at, and counts frames in.
    pub fn rate(&self) -> SampleRate {
        self.core.rate
    }

    /// The speakers that it mixes for.
    pub fn speakers(&self) -> Speakers {
        self.core.catalog.project.settings.speakers
    }

    /// The earliest frame at which a command given now can take hold.
    pub fn now(&self) -> Frame {
        self.core.now()
    }

    /// The frame that is at the speakers now. It runs smoothly between the device's callbacks, and never goes back.
    /// With a [`Renderer`](crate::Renderer) of your own that is given no [latency](crate::Render::set_latency), it is
    /// the number of frames rendered.
    pub fn heard(&self) -> Frame {
        self.core.link.shared.heard.frame(self.core.rate)
    }

    /// The time from a frame being mixed to its being heard: what the device reports, and the limiters' look-ahead.
    /// `None` until the output has reported.
    pub fn output_latency(&self) -> Option<Seconds> {
        self.core.link.shared.heard.latency()
    }

    /// Moves the sound to the device with this [id](crate::device::Device::id), within half a second. With
    /// `None`, or while that device is missing, it follows the system's default.
    pub fn set_device(&mut self, id: Option<&str>) {
        if let Some(output) = &mut self.output {
            output.get_mut().set_device(id);
        }
    }

    /// Opens the device again with about so many frames in each callback, or with `None` its usual number. That leaves a
    /// short gap.
    pub fn set_buffer_frames(&mut self, frames: Option<u32>) {
        if let Some(output) = &mut self.output {
            output.get_mut().set_buffer_frames(frames);
        }
    }

    /// For a phone call or a lost focus: fades out, lets go of the device and stops time; or goes on from there.
    /// Commands wait meanwhile. It does nothing to a [`Renderer`](crate::Renderer) of your own.
    pub fn set_suspended(&mut self, is_suspended: bool) {
        if let Some(output) = &mut self.output {
            output.get_mut().set_suspended(is_suspended);
        }
    }

    /// Whether it was last told to be [suspended](Self::set_suspended).
    pub fn is_suspended(&self) -> bool {
        self.output.as_ref().is_some_and(|output| output.lock().is_suspended())
    }

    /// The buffer size that the device gave, the load of its callback, and its underruns. `None` with a
    /// [`Renderer`](crate::Renderer) of your own.
    pub fn output_stats(&self) -> Option<OutputStats> {
        self.output.as_ref().map(|output| output.lock().stats())
    }

    /// Gives the `commands` ahead of time. A sound starts on exactly `frame`; anything else takes hold
    /// within a quantum of it. The audio thread keeps the time, so a stalled game delays nothing.
    pub fn at<T>(&mut self, frame: Frame, commands: impl FnOnce(&mut Self) -> T) -> T {
        self.core.follow_anchors();
        let outer = std::mem::replace(&mut self.core.scheduled, frame);
        let result = commands(self);
        self.core.follow_anchors();
        self.core.scheduled = outer;
        result
    }

    /// Turns the log of decisions on or off. While it is on, commands allocate.
    pub fn set_tracing(&mut self, is_on: bool) {
        self.core.trace.is_on = is_on;
        self.core.link.shared.is_tracing.store(is_on, Relaxed);
    }

    /// The decisions logged since the last call.
    pub fn take_trace(&mut self) -> Vec<TraceLine> {
        std::mem::take(&mut self.core.trace.lines)
    }
}

impl Clock for Engine {
    fn now(&self) -> Frame {
        self.core.now()
    }

    fn rate(&self) -> SampleRate {
        self.core.rate
    }
}
