//! What `js/worklet.js` calls, in a second instance of the game's own module.
//!
//! That instance has no bindings, so these take and give only numbers. The only unsafe part is their unmangled names, which
//! start with `foley_worklet_` so that no other symbol has them.

use std::cell::RefCell;

use foley_engine::{EffectKind, OutputFormat, QUANTUM, SampleRate, internal::Replica};

#[derive(Default)]
struct Worklet {
    effects: Vec<EffectKind>,
    replica: Option<Replica>,
    /// The next packet; or why the last one failed.
    bytes: Vec<u8>,
    samples: Vec<f32>,
}

thread_local! {
    static WORKLET: RefCell<Worklet> = RefCell::default();
}

/// Registers an effect of the game's own.
#[unsafe(no_mangle)]
#[expect(improper_ctypes_definitions, reason = "it is only ever a number from this same module")]
extern "C" fn foley_worklet_add_effect(make: fn() -> EffectKind) {
    WORKLET.with_borrow_mut(|it| it.effects.push(make()));
}

/// Starts a replica. Returns where each quantum's samples will be, interleaved.
#[unsafe(no_mangle)]
extern "C" fn foley_worklet_open(hertz: u32, channels: usize) -> *const f32 {
    WORKLET.with_borrow_mut(|it| {
        let format = OutputFormat::new(SampleRate::new(hertz).unwrap_or_default(), channels);
        it.replica = Some(Replica::new(format, std::mem::take(&mut it.effects)));
        it.samples = vec![0.0; QUANTUM * channels];
        it.samples.as_ptr()
    })
}

/// Returns where to put a packet of this length.
#[unsafe(no_mangle)]
extern "C" fn foley_worklet_reserve(length: usize) -> *mut u8 {
    WORKLET.with_borrow_mut(|it| {
        it.bytes.resize(length, 0);
        it.bytes.as_mut_ptr()
    })
}

/// Takes that packet, and returns how many commands it had. If it fails, it returns minus the length of a message, which
/// is then in the packet's place.
#[unsafe(no_mangle)]
extern "C" fn foley_worklet_take() -> isize {
    WORKLET.with_borrow_mut(|it| match it.replica.as_mut().map(|replica| replica.take(&it.bytes)) {
        Some(Err(cause)) => {
            it.bytes = cause.to_string().into_bytes();
            -(it.bytes.len() as isize)
        }
        Some(Ok(commands)) => commands as isize,
        None => 0,
    })
}

/// The first frame that has not been mixed, or -1 until the settings have come.
#[unsafe(no_mangle)]
extern "C" fn foley_worklet_now() -> f64 {
    WORKLET
        .with_borrow(|it| it.replica.as_ref().and_then(Replica::now).map_or(-1.0, |it| it.0 as f64))
}

/// Renders one quantum.
#[unsafe(no_mangle)]
extern "C" fn foley_worklet_render() {
    WORKLET.with_borrow_mut(|it| {
        if let Some(replica) = &mut it.replica {
            replica.render(&mut it.samples);
        }
    });
}
