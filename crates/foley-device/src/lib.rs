#![doc = include_str!("../README.md")]

#[cfg(feature = "device")]
mod cpal_host;
#[cfg(feature = "device")]
mod cpal_input;
mod host;
mod input;
mod supervisor;

use std::{
    io,
    sync::mpsc::{self, Receiver, Sender},
    thread::JoinHandle,
};

use foley_core::{OutputFormat, Render, SampleRate, Speakers};

#[cfg(feature = "device")]
use cpal_host::CpalHost as DefaultHost;
use host::Host;
#[cfg(not(feature = "device"))]
use host::NoHost as DefaultHost;
pub use input::{Microphone, microphones};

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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wanted {
    /// The device is opened with this many channels, if it can be.
    pub speakers: Speakers,
    /// The [id](Device::id) of a device to use in place of the default.
    pub device: Option<String>,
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
    /// Carries each choice of device. Dropping it tells the supervisor to end.
    alive: Option<Sender<Option<String>>>,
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
        Self::start_on(
            move || DefaultHost::new(wanted.speakers),
            wanted.device,
            render,
            silent_rate,
        )
    }

    fn start_on<H: Host>(
        host: impl FnOnce() -> H + Send + 'static,
        choice: Option<String>,
        render: Box<dyn Render>,
        silent_rate: SampleRate,
    ) -> io::Result<Self> {
        let ((alive, choices), (told, changes)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::Builder::new().name("foley-device".to_owned());
        let mut owner = supervisor::Owner { choices, choice };
        let supervisor = thread
            .spawn(move || supervisor::run(host(), render, silent_rate, &mut owner, &told))?;
        Ok(Self {
            alive: Some(alive),
            supervisor: Some(supervisor),
            first_change: changes.recv().ok(),
            changes,
        })
    }

    /// Moves to the device with this [id](Device::id), or with `None` to the default.
    pub fn set_device(&mut self, id: Option<&str>) {
        let _ = self.alive.as_ref().map(|choices| choices.send(id.map(str::to_owned)));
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
