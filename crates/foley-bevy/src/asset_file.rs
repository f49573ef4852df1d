//! An asset as a file that the engine's own threads can read and seek in.

use std::{
    io::{self, Read, Seek, SeekFrom},
    pin::Pin,
};

use async_channel::{Receiver, Sender};
use bevy_asset::{AssetPath, AssetServer};
use futures_lite::{AsyncReadExt, AsyncSeekExt, future};
use sync_wrapper::SyncWrapper;

/// Where a file is read whole however little of it is wanted, it may as well stay in memory.
pub(crate) const CAN_STREAM: bool = !cfg!(any(target_family = "wasm", target_os = "android"));

/// Which version of an asset to read.
#[derive(Clone, Copy)]
pub(crate) enum Version {
    Saved,
    Processed,
}

enum Job {
    Read(usize),
    Seek(SeekFrom),
}

/// What was read, and the position after a seek.
type Answer = io::Result<(Vec<u8>, u64)>;

type Worker = Pin<Box<dyn Future<Output = Answer> + Send>>;

pub(crate) struct AssetFile {
    /// Bevy's reader borrows from its source, so one future holds both and does the jobs. Only `ask` runs it.
    worker: SyncWrapper<Worker>,
    jobs: Sender<Job>,
    answers: Receiver<Answer>,
}

impl AssetFile {
    #[cfg(target_family = "wasm")]
    pub fn open(_: &AssetServer, _: &AssetPath<'_>, _: Version) -> io::Result<Self> {
        Err(io::Error::other("a page cannot wait for a file"))
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn open(server: &AssetServer, path: &AssetPath<'_>, version: Version) -> io::Result<Self> {
        let ((jobs, inbox), (outbox, answers)) =
            (async_channel::bounded(1), async_channel::bounded(1));
        let (server, path) = (server.clone(), path.clone_owned());
        let worker: Worker = Box::pin(async move {
            let Err(error) = work(&server, &path, version, &inbox, &outbox).await;
            Err(error)
        });
        let mut file = Self { worker: worker.into(), jobs, answers };
        file.ask(Job::Seek(SeekFrom::Start(0)))?;
        Ok(file)
    }

    fn ask(&mut self, job: Job) -> Answer {
        // Once the worker has ended, the channel is closed, and so it is never polled again.
        self.jobs.try_send(job).map_err(|_| io::Error::other("it has failed before"))?;
        let answer = async {
            match self.answers.recv().await {
                Ok(answer) => answer,
                Err(_) => future::pending().await,
            }
        };
        future::block_on(future::or(answer, self.worker.get_mut()))
    }
}

#[cfg_attr(target_family = "wasm", expect(dead_code))]
async fn work(
    server: &AssetServer,
    path: &AssetPath<'_>,
    version: Version,
    jobs: &Receiver<Job>,
    answers: &Sender<Answer>,
) -> io::Result<std::convert::Infallible> {
    let source = server.get_source(path.source()).map_err(io::Error::other)?;
    let reader = match version {
        Version::Saved => source.reader(),
        Version::Processed => source.processed_reader().map_err(io::Error::other)?,
    };
    let mut file = reader.read(path.path()).await.map_err(io::Error::other)?;
    if file.seekable().is_err() {
        let mut bytes = Vec::new();
        bevy_asset::io::Reader::read_to_end(&mut file, &mut bytes).await?;
        file = Box::new(bevy_asset::io::VecReader::new(bytes));
    }
    let file = file.seekable().map_err(io::Error::other)?;
    loop {
        let answer = match jobs.recv().await.map_err(io::Error::other)? {
            Job::Read(length) => {
                let mut bytes = vec![0; length];
                let read = file.read(&mut bytes).await;
                read.map(|read| bytes.truncate(read)).map(|()| (bytes, 0))
            }
            Job::Seek(to) => file.seek(to).await.map(|position| (Vec::new(), position)),
        };
        answers.send(answer).await.map_err(|_| io::ErrorKind::BrokenPipe)?;
    }
}

impl Read for AssetFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (bytes, _) = self.ask(Job::Read(buffer.len()))?;
        buffer[..bytes.len()].copy_from_slice(&bytes);
        Ok(bytes.len())
    }
}

impl Seek for AssetFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        Ok(self.ask(Job::Seek(to))?.1)
    }
}
