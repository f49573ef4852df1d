//! Microphones.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    thread::JoinHandle,
};

use foley_core::{Problem, SampleRate};

use crate::{DefaultHost, Device};

/// Takes a microphone's samples, in one channel, on the system's own thread.
pub(crate) type Sink = Box<dyn FnMut(&[f32]) + Send>;

/// The devices that can record sound now. It asks the system, which can take a moment.
pub fn microphones() -> Vec<Device> {
    DefaultHost::microphones()
}

/// A microphone that is listening. Dropping it lets go of the device.
pub struct Microphone {
    /// Dropping it tells the thread to end.
    alive: Option<Sender<()>>,
    /// It holds the stream, which some systems keep to the thread that opened it.
    thread: Option<JoinHandle<()>>,
    has_failed: Arc<AtomicBool>,
}

impl Microphone {
    /// Opens the device with this [id](Device::id), or else the default. `sink` is told its rate, and gives what takes
    /// its samples: the mean of its channels.
    pub fn open<S: FnMut(&[f32]) + Send + 'static>(
        id: Option<&str>,
        sink: impl FnOnce(SampleRate) -> Result<S, Problem>,
    ) -> Result<Self, Problem> {
        let failure = |cause: String| Problem::from(format!("no microphone: {cause}"));
        let (id, has_failed) = (id.map(str::to_owned), Arc::<AtomicBool>::default());
        let rate = DefaultHost::microphone_rate(id.as_deref()).map_err(failure)?;
        let (sink, failed) = (Box::new(sink(rate)?), has_failed.clone());
        let ((alive, lifeline), (told, outcome)) = (mpsc::channel(), mpsc::channel());
        let listen = move || match DefaultHost::listen(id.as_deref(), sink, failed) {
            Ok(_stream) => {
                let _ = told.send(Ok(()));
                let _ = lifeline.recv();
            }
            Err(cause) => _ = told.send(Err(cause)),
        };
        let thread = std::thread::Builder::new().name("foley-microphone".to_owned()).spawn(listen);
        let thread = thread.map_err(|error| failure(error.to_string()))?;
        outcome.recv().unwrap_or_else(|error| Err(error.to_string())).map_err(failure)?;
        Ok(Self { alive: Some(alive), thread: Some(thread), has_failed })
    }

    /// Whether the device has gone. Open it again to go on.
    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }
}

impl Drop for Microphone {
    fn drop(&mut self) {
        self.alive = None;
        // A panic there has been printed already, and must not become one here.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
