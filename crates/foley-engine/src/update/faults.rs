//! Noticing what has gone wrong while playing, and shutting down without a click.

use std::{
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use foley_assets::StreamFaults;
use foley_core::{Frame, Problem, Seconds};
use sync_wrapper::SyncWrapper;

use crate::{Engine, Fault, Notice};

/// An update that comes later than this is a fault. One that lasts is not told again until it has been
/// over for as long.
const LONG: Seconds = Seconds(10.0);
/// A device that has not rendered the fade by then has stalled.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(250);
/// Lets a device play what it has been given.
const DRAIN: Duration = Duration::from_millis(60);

/// Where faults come from, and when each was last seen.
pub(crate) struct FaultWatch {
    streams: SyncWrapper<StreamFaults>,
    updated_at: Frame,
    ring_full_at: Option<Frame>,
    notices_lost_at: Option<Frame>,
    lost_notices: u64,
}

impl FaultWatch {
    pub fn new(streams: StreamFaults) -> Self {
        Self {
            streams: streams.into(),
            updated_at: Frame(0),
            ring_full_at: None,
            notices_lost_at: None,
            lost_notices: 0,
        }
    }

    /// What reading streams has met since the last call.
    pub(super) fn take_stream_problems(&mut self) -> impl Iterator<Item = Problem> {
        let errors = self.streams.get_mut().take();
        errors.map(|error| Problem::error("", format!("a stream failed: {error}")))
    }
}

impl Engine {
    pub(super) fn notice_faults(&mut self) {
        let (seen, core) = (&mut self.faults, &mut self.core);
        let (now, long) = (core.rendered(), core.rate.frames(LONG));
        let is_new =
            |seen: &mut Option<Frame>| seen.replace(now).is_none_or(|at| now.0 - at.0 > long);
        let mut tell = |fault| self.notices.push(Notice::Fault(fault));

        let gap = now.0 - std::mem::replace(&mut seen.updated_at, now).0;
        if gap > long {
            tell(Fault::LateUpdate { after: core.rate.seconds(gap) });
        }
        if std::mem::take(&mut core.link.was_full) && is_new(&mut seen.ring_full_at) {
            tell(Fault::CommandRingFull);
        }
        let lost = core.link.shared.lost_notices.load(Relaxed);
        if std::mem::replace(&mut seen.lost_notices, lost) != lost
            && is_new(&mut seen.notices_lost_at)
        {
            tell(Fault::NoticesLost);
        }
        core.mixer.take_faults(|bus, effect| {
            tell(Fault::Effect { bus: bus.to_owned(), effect: effect.to_owned() });
        });
    }
}

impl Drop for Engine {
    /// Whatever is sounding fades out. On a device, this waits for that, for at most a third of a second.
    fn drop(&mut self) {
        self.flush_recording(true);
        let shared = &self.core.link.shared;
        shared.is_orphaned.store(true, Relaxed);
        let is_heard = self.meter("master").is_some_and(|meter| meter.peak.0 > 0.0);
        // A page cannot wait, and its output fades by itself.
        let can_wait = self.output.is_some() && !cfg!(target_family = "wasm");
        if can_wait && is_heard && !self.is_suspended() {
            let started = Instant::now();
            while !shared.has_faded.load(Relaxed) && started.elapsed() < SHUTDOWN_TIMEOUT {
                std::thread::sleep(Duration::from_millis(2));
            }
            std::thread::sleep(DRAIN);
        }
    }
}
