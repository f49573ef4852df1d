//! Noticing what has gone wrong while playing, and shutting down without a click.

use std::{
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use foley_core::{Frame, Seconds};

use crate::{Engine, Fault, Notice};

/// An update that comes later than this is a fault. One that lasts is not told again until it has been
/// over for as long.
const LONG: Seconds = Seconds(10.0);
/// A device that has not rendered the fade by then has stalled.
const LONGEST_FAREWELL: Duration = Duration::from_millis(250);
/// Lets a device play what it has been given.
const DRAIN: Duration = Duration::from_millis(60);

/// When each fault was last seen.
#[derive(Default)]
pub(super) struct Sightings {
    updated_at: Frame,
    ring_full_at: Option<Frame>,
    notices_lost_at: Option<Frame>,
    lost_notices: u64,
}

impl Engine {
    pub(super) fn notice_faults(&mut self) {
        let (seen, stage) = (&mut self.sightings, &mut self.stage);
        let (now, long) = (stage.rendered(), stage.rate.frames(LONG));
        let is_new =
            |seen: &mut Option<Frame>| seen.replace(now).is_none_or(|at| now.0 - at.0 > long);
        let mut tell = |fault| self.notices.push(Notice::Fault(fault));

        let gap = now.0 - std::mem::replace(&mut seen.updated_at, now).0;
        if gap > long {
            tell(Fault::LateUpdate { after: stage.rate.seconds(gap) });
        }
        if std::mem::take(&mut stage.link.was_full) && is_new(&mut seen.ring_full_at) {
            tell(Fault::CommandRingFull);
        }
        let lost = stage.link.shared.lost_notices.load(Relaxed);
        if std::mem::replace(&mut seen.lost_notices, lost) != lost
            && is_new(&mut seen.notices_lost_at)
        {
            tell(Fault::NoticesLost);
        }
        stage.mixer.take_faults(|bus, effect| {
            tell(Fault::Effect { bus: bus.to_owned(), effect: effect.to_owned() });
        });
    }
}

impl Drop for Engine {
    /// Whatever is sounding fades out. On a device, this waits for that, for at most a third of a second.
    fn drop(&mut self) {
        self.flush_recording(true);
        let shared = &self.stage.link.shared;
        shared.is_orphaned.store(true, Relaxed);
        let is_heard = self.meter("master").is_some_and(|meter| meter.peak.0 > 0.0);
        if self.output.is_some() && is_heard {
            let started = Instant::now();
            while !shared.has_faded.load(Relaxed) && started.elapsed() < LONGEST_FAREWELL {
                std::thread::sleep(Duration::from_millis(2));
            }
            std::thread::sleep(DRAIN);
        }
    }
}
