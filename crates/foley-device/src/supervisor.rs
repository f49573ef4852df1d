//! The thread that keeps a renderer running, on a device whenever there is one.

use std::{
    sync::{
        Arc,
        atomic::Ordering::Relaxed,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::{Duration, Instant},
};

use foley_core::{OutputFormat, QUANTUM, Render, SampleRate, Seconds};

use crate::{
    DeviceChange, Wanted,
    host::{Found, Host},
    loan::{Health, Loan},
    stats::Counters,
};

const SILENT_TICK: Duration = Duration::from_millis(5);
const WATCH_TICK: Duration = Duration::from_millis(20);
/// How often it looks for a device, or for a new default one.
const LOOK: Duration = Duration::from_millis(500);
/// A running stream that has asked for nothing in this long is dead, whatever it says.
const STALL: Duration = Duration::from_millis(1200);
/// A wireless device or a sleeping server can take this long to get going.
const SLOW_START: Duration = Duration::from_secs(4);

/// What whoever holds the output has asked for.
#[derive(Clone)]
pub(crate) struct Wishes {
    pub wanted: Wanted,
    pub is_suspended: bool,
}

/// The supervisor's line to whoever holds the output.
pub(crate) struct Owner {
    pub inbox: Receiver<Wishes>,
    pub wishes: Wishes,
    pub counters: Arc<Counters>,
}

/// The owner has dropped the output.
struct Ended;

pub(crate) fn run(
    mut host: impl Host,
    mut render: Box<dyn Render>,
    silent_rate: SampleRate,
    owner: &mut Owner,
    changes: &Sender<DeviceChange>,
) {
    // Set while there is no device: the moment up to which silence has been rendered.
    let mut silent_until: Option<Instant> = None;
    // The format last told of, or `Some(None)` for no device. Reopening the same is no news.
    let mut told = None;
    let mut tell = |change: DeviceChange| {
        let format = if let DeviceChange::Connected(format) = change { Some(format) } else { None };
        if told.replace(format) != Some(format) {
            let _ = changes.send(change);
        }
    };
    let (mut missing, mut has_faded_out) = (None, false);
    loop {
        while owner.wishes.is_suspended {
            let Ok(wishes) = owner.inbox.recv() else { return };
            (owner.wishes, silent_until) = (wishes, None);
        }
        let ((home, returns), wanted) = (mpsc::channel(), owner.wishes.wanted.clone());
        let mut loan = Loan::new(render, home, owner.counters.clone());
        (loan.wants_priority, loan.gain) = (wanted.real_time, f32::from(!has_faded_out));
        let health = loan.health.clone();
        let opened = host.find(wanted.device.as_deref()).and_then(|Found { format, is_chosen }| {
            loan.prepare(format);
            Ok((host.open(loan, wanted.buffer_frames)?, format, is_chosen))
        });
        let mut needs_rest = true;
        match opened {
            Ok((_stream, format, is_chosen)) => {
                tell(DeviceChange::Connected(format));
                let absent = wanted.device.filter(|_| !is_chosen);
                if std::mem::replace(&mut missing, absent.clone()) != absent {
                    let _ = absent.map(|id| changes.send(DeviceChange::Missing(id)));
                }
                let started = Instant::now();
                let Ok(heard_at) = watch(&mut host, &health, owner) else { return };
                has_faded_out = health.is_closing.load(Relaxed);
                // A device that fails at once is not asked again at once.
                (silent_until, needs_rest) =
                    (Some(heard_at), !has_faded_out && started.elapsed() < LOOK);
            }
            Err(reason) => tell(DeviceChange::Silent(reason)),
        }
        let Ok(returned) = returns.recv() else { return };
        render = returned;
        if needs_rest {
            let mut until = silent_until.unwrap_or_else(Instant::now);
            let Ok(()) = run_silently(&mut *render, silent_rate, &mut until, owner) else {
                return;
            };
            silent_until = Some(until);
        }
    }
}

impl Owner {
    fn pause(&mut self, time: Duration) -> Result<(), Ended> {
        match self.inbox.recv_timeout(time) {
            Ok(wishes) => self.wishes = wishes,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(Ended),
        }
        Ok(())
    }
}

/// Returns when the stream has to be opened anew, with the moment at which it was last heard from.
fn watch(host: &mut impl Host, health: &Health, owner: &mut Owner) -> Result<Instant, Ended> {
    let started = Instant::now();
    let (mut looked_at, mut heard_at, mut callbacks) = (started, started, 0);
    let buffer_frames = owner.wishes.wanted.buffer_frames;
    while !health.has_failed.load(Relaxed) && !health.has_drained.load(Relaxed) {
        owner.pause(WATCH_TICK)?;
        if owner.wishes.is_suspended || owner.wishes.wanted.buffer_frames != buffer_frames {
            health.is_closing.store(true, Relaxed);
        }
        let latest = health.callbacks.load(Relaxed);
        if std::mem::replace(&mut callbacks, latest) != latest {
            heard_at = Instant::now();
        } else if heard_at.elapsed() > STALL && started.elapsed() > SLOW_START {
            break;
        }
        if looked_at.elapsed() >= LOOK {
            looked_at = Instant::now();
            if host.has_changed(owner.wishes.wanted.device.as_deref()) {
                break;
            }
        }
    }
    Ok(heard_at)
}

/// Renders to nowhere, at the pace of the clock, until it is time to look for a device again.
fn run_silently(
    render: &mut dyn Render,
    rate: SampleRate,
    until: &mut Instant,
    owner: &mut Owner,
) -> Result<(), Ended> {
    render.prepare(OutputFormat::new(rate, 2));
    let Seconds(quantum) = rate.seconds(QUANTUM as u64);
    let (started, quantum) = (Instant::now(), Duration::from_secs_f64(quantum));
    // After the machine has slept, hours are not rendered to catch up.
    *until = started.checked_sub(SLOW_START).map_or(*until, |earliest| earliest.max(*until));
    let mut discarded = [0.0; 2 * QUANTUM];
    while started.elapsed() < LOOK && !owner.wishes.is_suspended {
        let now = Instant::now();
        if *until < now {
            render.set_latency(Seconds(0.0));
        }
        while *until < now {
            render.render(&mut discarded);
            *until += quantum;
        }
        owner.pause(SILENT_TICK)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::{Mutex, atomic::AtomicU64};

    use super::*;
    use crate::Output;

    type Plug = Arc<Mutex<Option<u32>>>;

    /// A default device at the rate in the plug, which pulls one buffer when opened.
    struct FakeHost(Plug, Option<u32>);

    impl Host for FakeHost {
        type Stream = Loan;

        fn find(&mut self, _: Option<&str>) -> Result<Found, String> {
            self.1 = *self.0.lock().unwrap();
            self.1
                .map(|hertz| Found { format: format(hertz), is_chosen: false })
                .ok_or_else(|| "unplugged".to_owned())
        }

        fn open(&mut self, mut loan: Loan, _: Option<u32>) -> Result<Loan, String> {
            loan.call_back(1, Duration::ZERO, |loan| loan.render(&mut [0.0; 2]));
            Ok(loan)
        }

        fn has_changed(&mut self, _: Option<&str>) -> bool {
            *self.0.lock().unwrap() != self.1
        }
    }

    struct Counter(Arc<AtomicU64>);

    impl Render for Counter {
        fn prepare(&mut self, _: OutputFormat) {}

        fn render(&mut self, output: &mut [f32]) {
            self.0.fetch_add(output.len() as u64 / 2, Relaxed);
        }
    }

    fn format(hertz: u32) -> OutputFormat {
        OutputFormat::new(SampleRate::new(hertz).unwrap(), 2)
    }

    fn start(plug: &Plug) -> (Output, Arc<AtomicU64>) {
        let (host, frames) = (FakeHost(plug.clone(), None), Arc::default());
        let counter = Box::new(Counter(Arc::clone(&frames)));
        (
            Output::start_on(|| host, Wanted::default(), counter, SampleRate::default()).unwrap(),
            frames,
        )
    }

    #[test]
    fn with_no_device_it_keeps_time_and_says_so_once() {
        let started = Instant::now();
        let (mut output, frames) = start(&Plug::default());
        while frames.load(Relaxed) < 72_000 {
            assert!(started.elapsed() < Duration::from_secs(30), "it does not run");
            std::thread::sleep(WATCH_TICK);
        }
        assert!(started.elapsed() > Duration::from_millis(1490), "it runs ahead of the clock");
        assert_eq!(output.next_change(), Some(DeviceChange::Silent("unplugged".to_owned())));
        assert_eq!(output.next_change(), None);
    }

    #[test]
    fn with_no_device_time_stops_while_it_is_suspended_and_is_not_made_up() {
        let (mut output, frames) = start(&Plug::default());
        output.set_suspended(true);
        let is_still = || {
            let before = frames.load(Relaxed);
            std::thread::sleep(LOOK + WATCH_TICK);
            frames.load(Relaxed) == before
        };
        assert!((0..20).any(|_| is_still()));
        let (before, resumed) = (frames.load(Relaxed), Instant::now());
        output.set_suspended(false);
        assert!((0..20).any(|_| !is_still()));
        let made = SampleRate::default().seconds(frames.load(Relaxed) - before);
        assert!(made.0 < resumed.elapsed().as_secs_f64() + 0.01);
    }

    #[test]
    fn it_follows_the_default_device_through_plugs_and_pulls() {
        let plug = Arc::new(Mutex::new(Some(44_100)));
        let (mut output, _) = start(&plug);
        assert_eq!(output.next_change(), Some(DeviceChange::Connected(format(44_100))));
        for hertz in [Some(96_000), None, Some(48_000)] {
            *plug.lock().unwrap() = hertz;
            let expected = hertz.map_or(DeviceChange::Silent("unplugged".to_owned()), |it| {
                DeviceChange::Connected(format(it))
            });
            assert_eq!(output.changes.recv_timeout(Duration::from_secs(30)), Ok(expected));
        }
    }
}
