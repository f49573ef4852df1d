//! `foley play`.
//!
//! The script is rendered as for a file, half a second ahead, and streamed through a second engine to
//! the device. So what is heard is exactly what `render` writes, however the device behaves.

use std::{collections::VecDeque, io, sync::Arc, time::Duration};

use foley::{
    Engine, Notice, Problem, Project, Sound, Stream, StreamReader, StreamSource,
    device::{self, DeviceChange},
};
use parking_lot::Mutex;

use crate::{
    flags::Flags,
    messages::{Failure, note, tell},
    session::Session,
};

/// Frames that are kept after being read, since reads may overlap.
const KEPT_FRAMES: u64 = 1 << 16;
const POLL: Duration = Duration::from_millis(20);
/// Lets the device play out its buffer.
const DRAIN: Duration = Duration::from_millis(300);

struct Rendered {
    session: Session,
    /// Interleaved samples up to the frame `rendered`.
    recent: VecDeque<f32>,
    rendered: u64,
    has_ended: bool,
}

#[derive(Clone)]
struct SharedRender(Arc<Mutex<Rendered>>);

impl StreamSource for SharedRender {
    fn open(&self) -> io::Result<Box<dyn StreamReader>> {
        Ok(Box::new(self.clone()))
    }
}

impl StreamReader for SharedRender {
    fn read(&mut self, frame: u64, planes: &mut [Vec<f32>]) -> io::Result<()> {
        let render = &mut *self.0.lock();
        while !render.has_ended && render.rendered < frame + planes[0].len() as u64 {
            let chunk = render.session.player.next_chunk().unwrap_or_default();
            render.recent.extend(chunk);
            (render.rendered, render.has_ended) =
                (render.rendered + chunk.len() as u64 / 2, chunk.is_empty());
        }
        let first = render.rendered - render.recent.len() as u64 / 2;
        for (channel, plane) in planes.iter_mut().enumerate() {
            for (frame, sample) in (frame..).zip(plane) {
                let index = frame.checked_sub(first).map(|offset| 2 * offset as usize + channel);
                *sample = index.and_then(|index| render.recent.get(index)).copied().unwrap_or(0.0);
            }
        }
        let stale = frame.min(render.rendered).saturating_sub(first + KEPT_FRAMES);
        render.recent.drain(..2 * stale as usize);
        Ok(())
    }
}

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Fails at once if there is no sound device, rather than running on silently
    #[arg(long)]
    need_device: bool,
    /// A device's id or name, from `foley devices` [default: the system's]
    #[arg(long)]
    device: Option<String>,
    #[command(flatten)]
    flags: Flags,
}

pub(crate) fn run(Arguments { need_device, device, flags }: &Arguments) -> Result<(), Failure> {
    let mut wanted = device::Wanted::default();
    wanted.device = device.as_deref().map(crate::devices::find).transpose()?;
    let device_rate = wanted.rate();
    if let Some(reason) = device_rate.as_ref().err().filter(|_| *need_device) {
        return Err(Failure::Input(
            Problem::error("", format!("no sound device: {reason}")).into(),
        ));
    }
    let mut session =
        Session::start(flags, device_rate.unwrap_or_default(), Some(foley::Speakers::Stereo))?;
    session.show_progress();
    let rate = session.rate;
    let render = SharedRender(Arc::new(Mutex::new(Rendered {
        session,
        recent: VecDeque::new(),
        rendered: 0,
        has_ended: false,
    })));
    let sound = Sound::streamed(rate, Stream::new(Arc::new(render.clone()), 2, 1 << 48), 0);
    let mut project = Project::default();
    project.sounds.add("mix", sound.map_err(|error| Failure::in_file(&flags.input, error))?);
    let builder =
        wanted.device.iter().fold(Engine::builder(project), |builder, id| builder.device(id));
    let mut speakers = builder.start()?;
    let mix = speakers.play("mix").map_err(foley::Error::from)?;

    let mut has_device = true;
    loop {
        std::thread::sleep(POLL);
        let played = speakers.status(mix).map_or(0, |status| rate.frames(status.position));
        let Rendered { session, rendered, has_ended, .. } = &mut *render.0.lock();
        for notice in speakers.update() {
            session.progress.suspend(|| announce(notice, &mut has_device));
        }
        session.report()?;
        session.set_progress(played.min(*rendered));
        if *has_ended && played >= *rendered {
            break;
        }
    }
    if has_device {
        std::thread::sleep(DRAIN);
    }
    drop(speakers);
    render.0.lock().session.finish()
}

fn announce(notice: &Notice, has_device: &mut bool) {
    match notice {
        Notice::Device(change @ DeviceChange::Connected(_)) => {
            *has_device = true;
            note(change);
        }
        Notice::Device(change) => {
            *has_device &= !matches!(change, DeviceChange::Silent(_));
            tell(&[Problem::warning("", change.to_string())]);
        }
        Notice::Dropout { .. } => {
            tell(&[Problem::warning("", "a dropout: rendering fell behind the device")])
        }
        _ => {}
    }
}
