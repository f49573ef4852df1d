#![doc = include_str!("../README.md")]

#[cfg(all(feature = "device", target_os = "macos"))]
#[allow(unsafe_code)]
mod core_audio;
#[cfg(feature = "device")]
mod cpal_host;
#[cfg(feature = "device")]
mod cpal_input;
mod host;
mod input;
#[cfg_attr(not(feature = "device"), allow(dead_code))]
mod loan;
mod priority;
#[cfg(feature = "device")]
mod speaker_order;
mod stats;
#[cfg(feature = "device")]
mod stream_errors;
mod supervisor;

use std::{
    io,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread::JoinHandle,
};

use foley_core::{OutputFormat, Render, SampleRate, Speakers};

#[cfg(feature = "device")]
use cpal_host::CpalHost as DefaultHost;
use host::Host;
#[cfg(not(feature = "device"))]
use host::NoHost as DefaultHost;
pub use input::{Microphone, microphones};
use stats::Counters;
pub use stats::OutputStats;
use supervisor::Wishes;

/// A change in where the output goes. Each is told once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceChange {
    /// It plays on a device in this format.
    Connected(OutputFormat),
    /// It runs on silently, for this reason.
    Silent(String),
    /// The chosen device, which has this id, is not there. The default plays until it is.
    Missing(String),
}

impl std::fmt::Display for DeviceChange {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Connected(OutputFormat { rate, channels, .. }) => {
                write!(out, "playing at {} Hz in {channels} channels", rate.hertz())
            }
            Self::Silent(reason) => {
                write!(out, "no sound device, so it runs on silently: {reason}")
            }
            Self::Missing(id) => write!(out, "the device {id:?} has gone, so the default plays"),
        }
    }
}

/// What to ask of the system.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wanted {
    /// The device is opened with this many channels, if it can be.
    pub speakers: Speakers,
    /// The [id](Device::id) of a device to use in place of the default.
    pub device: Option<String>,
    /// The frames in each callback, in place of the device's usual number. It gives the nearest that it can.
    pub buffer_frames: Option<u32>,
    /// Whether to ask for a real-time thread, as it does by default. If that is denied, it plays on without.
    pub real_time: bool,
}

impl Default for Wanted {
    fn default() -> Self {
        Self { speakers: Speakers::default(), device: None, buffer_frames: None, real_time: true }
    }
}

impl Wanted {
    /// The rate of the device that this gives now, or why there is none.
    pub fn rate(&self) -> Result<SampleRate, foley_core::Problem> {
        Ok(DefaultHost::new(self.speakers).find(self.device.as_deref())?.format.rate)
    }
}

/// A device that can play or record sound.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Device {
    /// What to save in a player's settings: it stays the same from run to run.
    pub id: String,
    /// What to show.
    pub name: String,
    /// Whether it is the system's default.
    pub is_default: bool,
}

/// The devices that can play sound now. It asks the system, which can take a moment.
pub fn list() -> Vec<Device> {
    DefaultHost::list()
}

/// A running output. Dropping it stops the sound.
pub struct Output {
    /// Carries each change to `wishes`. Dropping it tells the supervisor to end.
    alive: Option<Sender<Wishes>>,
    wishes: Wishes,
    counters: Arc<Counters>,
    supervisor: Option<JoinHandle<()>>,
    first_change: Option<DeviceChange>,
    changes: Receiver<DeviceChange>,
}

impl Output {
    /// Starts playing, and returns once it is known whether there is a device. While there is
    /// none, `render` runs in stereo at `silent_rate`. Fails only if no thread can be started.
    pub fn start(
        render: Box<dyn Render>,
        silent_rate: SampleRate,
        wanted: Wanted,
    ) -> io::Result<Self> {
        let speakers = wanted.speakers;
        Self::start_on(move || DefaultHost::new(speakers), wanted, render, silent_rate)
    }

    fn start_on<H: Host>(
        host: impl FnOnce() -> H + Send + 'static,
        wanted: Wanted,
        render: Box<dyn Render>,
        silent_rate: SampleRate,
    ) -> io::Result<Self> {
        let ((alive, inbox), (told, changes)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::Builder::new().name("foley-device".to_owned());
        let (wishes, counters) =
            (Wishes { wanted, is_suspended: false }, Arc::<Counters>::default());
        let mut owner =
            supervisor::Owner { inbox, wishes: wishes.clone(), counters: counters.clone() };
        let supervisor = thread
            .spawn(move || supervisor::run(host(), render, silent_rate, &mut owner, &told))?;
        Ok(Self {
            alive: Some(alive),
            wishes,
            counters,
            supervisor: Some(supervisor),
            first_change: changes.recv().ok(),
            changes,
        })
    }

    /// Moves to the device with this [id](Device::id), or with `None` to the default.
    pub fn set_device(&mut self, id: Option<&str>) {
        self.wish(|wishes| wishes.wanted.device = id.map(str::to_owned));
    }

    /// Opens the device again with about so many frames in each callback, or with `None` its usual number.
    pub fn set_buffer_frames(&mut self, frames: Option<u32>) {
        self.wish(|wishes| wishes.wanted.buffer_frames = frames);
    }

    /// Fades out, lets go of the device and stops rendering; or takes it again and fades in.
    pub fn set_suspended(&mut self, is_suspended: bool) {
        self.wish(|wishes| wishes.is_suspended = is_suspended);
    }

    /// Whether it was last told to be suspended.
    pub fn is_suspended(&self) -> bool {
        self.wishes.is_suspended
    }

    /// How the device's callback is doing.
    pub fn stats(&self) -> OutputStats {
        self.counters.read()
    }

    fn wish(&mut self, change: impl FnOnce(&mut Wishes)) {
        change(&mut self.wishes);
        let _ = self.alive.as_ref().map(|supervisor| supervisor.send(self.wishes.clone()));
    }

    /// The next change that has not been taken yet.
    pub fn next_change(&mut self) -> Option<DeviceChange> {
        self.first_change.take().or_else(|| self.changes.try_recv().ok())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.alive = None;
        // A panic there has been printed already, and must not become one here.
        let _ = self.supervisor.take().map(JoinHandle::join);
    }
}
