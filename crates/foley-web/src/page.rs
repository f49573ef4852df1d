//! The page's side: it joins an engine to the `Output` of `js/output.js`.

use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque},
};

use foley_engine::{
    Engine, EngineBuilder, Error, Frame, OutputFormat, Problem, Problems, SampleRate, Seconds,
    device::{DeviceChange, OutputStats},
    internal::{EngineExt, Follower, Outlet, ReplicaBuilderExt},
};
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/js/output.js")]
extern "C" {
    type Output;

    #[wasm_bindgen(constructor, catch)]
    fn new(node: &JsValue, rate: u32, channels: usize, frames: u32) -> Result<Output, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn rate(this: &Output) -> u32;
    #[wasm_bindgen(method, getter)]
    fn channels(this: &Output) -> usize;
    #[wasm_bindgen(method)]
    fn start(this: &Output, module: &JsValue, worklet: &str, effects: Vec<u32>, page: Page);
    #[wasm_bindgen(method)]
    fn post(this: &Output, packet: Uint8Array);
    #[wasm_bindgen(method, js_name = setDevice)]
    fn set_device(this: &Output, id: &str);
    #[wasm_bindgen(method, js_name = setSuspended)]
    fn set_suspended(this: &Output, is_suspended: bool);
    #[wasm_bindgen(method)]
    fn stats(this: &Output) -> Vec<f64>;
    #[wasm_bindgen(method)]
    fn close(this: &Output);

    #[wasm_bindgen(js_name = flushSoon)]
    fn flush_soon();
    fn seconds() -> f64;
    #[wasm_bindgen(js_name = fetchBytes)]
    pub(crate) fn fetch_bytes(url: &str) -> Promise;
    #[wasm_bindgen(js_name = urlBeside)]
    pub(crate) fn url_beside(url: &str, file: &str) -> String;
    #[wasm_bindgen(js_name = messageOf)]
    pub(crate) fn message_of(error: &JsValue) -> String;
}

/// All of one engine that has to stay on the page's thread.
struct Connection {
    output: Output,
    follower: Follower,
    format: OutputFormat,
    changes: VecDeque<DeviceChange>,
}

thread_local! {
    static CONNECTIONS: RefCell<BTreeMap<u32, Connection>> = RefCell::default();
}

/// `None` once its engine has been dropped.
fn with<T>(id: u32, act: impl FnOnce(&mut Connection) -> T) -> Option<T> {
    CONNECTIONS.with_borrow_mut(|all| all.get_mut(&id).map(act))
}

pub(crate) fn start(builder: EngineBuilder, node: &JsValue) -> Result<Engine, Error> {
    static COUNT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    let refuse = |cause: String| Error::from(Problems::from(Problem::from(cause)));
    let (rate, speakers, frames) = builder.wishes();
    let hertz = rate.map_or(0, SampleRate::hertz);
    let output = Output::new(node, hertz, speakers.channels(), frames.unwrap_or(0))
        .map_err(|error| refuse(format!("no audio context: {}", message_of(&error))))?;
    // The worklet runs this same module, so a function has the same number there.
    let effects = builder.effect_makers().iter().map(|make| *make as usize as u32).collect();
    let started = SampleRate::new(output.rate())
        .ok_or_else(|| refuse(format!("the context runs at {} Hz, past the limit", output.rate())))
        .and_then(|own| Ok((builder.rate(rate.unwrap_or(own)).replicated(flush_soon)?, own)));
    let ((mut engine, follower), own_rate) = started.inspect_err(|_| output.close())?;

    let id = COUNT.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    let page = Page { id, speed: f64::from(engine.rate().hertz()) / f64::from(own_rate.hertz()) };
    output.start(&wasm_bindgen::module(), include_str!("../js/worklet.js"), effects, page);
    let format = OutputFormat::new(own_rate, output.channels());
    let connection = Connection { output, follower, format, changes: VecDeque::new() };
    CONNECTIONS.with_borrow_mut(|all| all.insert(id, connection));
    engine.set_outlet(Box::new(Browser { id, is_suspended: false }));
    Ok(engine)
}

/// What an `Output` calls. It does so only from the page's event loop, so never while the game is in a call of its own.
#[wasm_bindgen(js_name = FoleyPage, skip_typescript)]
pub struct Page {
    id: u32,
    /// The engine's frames in one of the context's.
    speed: f64,
}

#[wasm_bindgen(js_class = FoleyPage)]
impl Page {
    /// Posts all that waits for the worklet.
    pub fn flush(&self) {
        with(self.id, |it| {
            for packet in it.follower.take_packets() {
                it.output.post(Uint8Array::from(&packet[..]));
            }
        });
    }

    /// The worklet had mixed up to `frame`, and then took so many commands.
    pub fn follow(&self, frame: f64, commands: usize) {
        with(self.id, |it| it.follower.follow(Frame(frame as u64), commands));
    }

    /// There is no worklet, and so many of the context's frames have passed.
    #[wasm_bindgen(js_name = runAlone)]
    pub fn run_alone(&self, frames: f64) {
        with(self.id, |it| it.follower.run_alone((frames * self.speed) as u64));
    }

    /// What the worklet gives next is heard after `wait`.
    #[wasm_bindgen(js_name = setHeard)]
    pub fn set_heard(&self, wait: f64, latency: f64) {
        with(self.id, |it| it.follower.set_heard(seconds, Seconds(wait), Seconds(latency)));
    }

    /// It is silent for this reason, or with none it is heard.
    #[wasm_bindgen(js_name = setSilent)]
    pub fn set_silent(&self, reason: Option<String>) {
        with(self.id, |it| {
            it.changes
                .push_back(reason.map_or(DeviceChange::Connected(it.format), DeviceChange::Silent));
        });
    }

    /// The browser has no device with this id.
    #[wasm_bindgen(js_name = setMissing)]
    pub fn set_missing(&self, id: String) {
        with(self.id, |it| it.changes.push_back(DeviceChange::Missing(id)));
    }
}

struct Browser {
    id: u32,
    is_suspended: bool,
}

impl Outlet for Browser {
    fn set_device(&mut self, id: Option<&str>) {
        with(self.id, |it| it.output.set_device(id.unwrap_or_default()));
    }

    /// An audio context keeps the size that it was made with.
    fn set_buffer_frames(&mut self, _: Option<u32>) {}

    fn set_suspended(&mut self, is_suspended: bool) {
        self.is_suspended = is_suspended;
        with(self.id, |it| it.output.set_suspended(is_suspended));
    }

    fn is_suspended(&self) -> bool {
        self.is_suspended
    }

    fn stats(&self) -> OutputStats {
        let mut stats = OutputStats::default();
        if let Some(&[frames, load, peak_load, underruns]) =
            with(self.id, |it| it.output.stats()).as_deref()
        {
            stats.buffer_frames = frames as u32;
            stats.load = load as f32;
            stats.peak_load = peak_load as f32;
            stats.underruns = underruns as u64;
        }
        stats
    }

    fn next_change(&mut self) -> Option<DeviceChange> {
        with(self.id, |it| it.changes.pop_front())?
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if let Some(connection) = CONNECTIONS.with_borrow_mut(|all| all.remove(&self.id)) {
            connection.output.close();
        }
    }
}
