//! Parameters, buses and snapshots, and measuring a bus.

use foley_engine::{
    Analyzer, BusChange, Decibels, Gain, Pitch, Refusal, Seconds, definition::Settings,
};
use serde_json::json;
use sync_wrapper::SyncWrapper;

use crate::{
    boundary::{FoleyText, Growing, array_mut, own_unless, write},
    engine::{FoleyEngine, ask, call},
    result::{ABSENT, FoleyResult, guard},
    table::Table,
};

/// Measures a bus's loudness and spectrum.
pub type FoleyAnalyzer = u64;

static ANALYZERS: Table<SyncWrapper<Analyzer>, 256> = Table::new(3);

/// A bus's level of late, as linear gains.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyMeter {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its highest sample.
    pub peak: f32,
    /// Its root mean square.
    pub rms: f32,
}

impl Growing for FoleyMeter {}

/// Loudness by EBU R 128, in LUFS. Silence is minus infinity.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyLoudness {
    /// `sizeof` this struct.
    pub size: u32,
    /// The highest peak so far, in decibels.
    pub true_peak: f32,
    /// Of the last 0.4 s.
    pub momentary: f64,
    /// Of the last 3 s.
    pub short_term: f64,
    /// Of all so far.
    pub integrated: f64,
    /// How widely it has varied, in decibels.
    pub range: f32,
}

impl Growing for FoleyLoudness {}

/// Sets a parameter for everything that has no value of its own.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_parameter(
    engine: FoleyEngine,
    name: FoleyText,
    value: f32,
) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.set_parameter(name.get()?, value)?))
}

/// The same, for a parameter that has labels.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_label(
    engine: FoleyEngine,
    name: FoleyText,
    label: FoleyText,
) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.set_parameter(name.get()?, label.get()?)?))
}

/// Gives the value that was last set, by the game or by an action.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_parameter(
    engine: FoleyEngine,
    name: FoleyText,
    value: Option<&mut f32>,
) -> FoleyResult {
    ask(engine, value, |engine, _| Ok(engine.parameter(name.get()?).ok_or(Refusal::UnknownName)?))
}

/// Moves a bus's fader to a linear gain, in so many seconds.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_bus_volume(
    engine: FoleyEngine,
    bus: FoleyText,
    volume: f32,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, _| {
        Ok(engine.change_bus(bus.get()?, BusChange::Volume(Gain(volume), Seconds(fade)))?)
    })
}

/// Sets the player's own volume for it, from an options menu.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_player_volume(
    engine: FoleyEngine,
    bus: FoleyText,
    volume: f32,
) -> FoleyResult {
    call(engine, |engine, _| {
        Ok(engine.change_bus(bus.get()?, BusChange::PlayerVolume(Gain(volume)))?)
    })
}

/// Moves the pitch of all that plays under it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_bus_pitch(
    engine: FoleyEngine,
    bus: FoleyText,
    pitch: f32,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, _| {
        Ok(engine.change_bus(bus.get()?, BusChange::Pitch(Pitch(pitch), Seconds(fade)))?)
    })
}

/// Moves the level of one of its sends.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_bus_send(
    engine: FoleyEngine,
    bus: FoleyText,
    to: FoleyText,
    gain: f32,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, _| {
        Ok(engine.change_bus(bus.get()?, BusChange::Send(to.get()?, Gain(gain), Seconds(fade)))?)
    })
}

/// Moves a setting of one of its effects.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_bus_effect(
    engine: FoleyEngine,
    bus: FoleyText,
    effect: FoleyText,
    setting: FoleyText,
    value: f32,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, _| {
        Ok(engine.change_bus(
            bus.get()?,
            BusChange::Effect(effect.get()?, setting.get()?, value, Seconds(fade)),
        )?)
    })
}

/// Mutes it, or lets it be heard.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_bus_muted(
    engine: FoleyEngine,
    bus: FoleyText,
    is_muted: bool,
) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.change_bus(bus.get()?, BusChange::Mute(is_muted))?))
}

/// Solos it, or stops that.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_bus_soloed(
    engine: FoleyEngine,
    bus: FoleyText,
    is_soloed: bool,
) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.change_bus(bus.get()?, BusChange::Solo(is_soloed))?))
}

/// Has its instances hold their place, or go on.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_bus_paused(
    engine: FoleyEngine,
    bus: FoleyText,
    is_paused: bool,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, _| {
        Ok(engine.change_bus(bus.get()?, BusChange::FadedPause(is_paused, Seconds(fade)))?)
    })
}

/// Stops every instance on it and under it. With a negative `fade`, they have their clips' own.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_stop_bus(engine: FoleyEngine, bus: FoleyText, fade: f64) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.stop_bus(bus.get()?, own_unless(fade).map(Into::into))?))
}

/// Adds a bus, from JSON as `foley.json` has it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_add_bus(engine: FoleyEngine, json: FoleyText) -> FoleyResult {
    call(engine, |engine, _| {
        let settings: Settings = json.within(|bus| json!({ "buses": [bus] }))?;
        Ok(engine.add_bus(settings.mixer.buses.last().ok_or(ABSENT)?).map(drop)?)
    })
}

/// Removes it, and all under it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_remove_bus(engine: FoleyEngine, bus: FoleyText) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.remove_bus(bus.get()?)?))
}

/// Fades a snapshot in as far as `intensity`; zero releases it. With a negative `fade`, it has its own.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_snapshot(
    engine: FoleyEngine,
    name: FoleyText,
    intensity: f32,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.set_snapshot(name.get()?, intensity, own_unless(fade))?))
}

/// Fills `meter`.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_meter(
    engine: FoleyEngine,
    bus: FoleyText,
    meter: *mut FoleyMeter,
) -> FoleyResult {
    call(engine, |engine, _| {
        let all = engine.meter(bus.get()?).ok_or(Refusal::UnknownName)?;
        // SAFETY: The header has the game pass null, or as much memory as it says.
        unsafe { write(meter, FoleyMeter { size: 0, peak: all.peak.0, rms: all.rms.0 }) }
    })
}

/// Starts to measure a bus. Read it at least every four seconds.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_open_analyzer(
    engine: FoleyEngine,
    bus: FoleyText,
    analyzer: Option<&mut FoleyAnalyzer>,
) -> FoleyResult {
    ask(engine, analyzer, |engine, _| ANALYZERS.open(engine.analyzer(bus.get()?)?.into()))
}

/// Fills `loudness`.
///
/// Threads: any, one call on the object at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_analyzer_loudness(
    analyzer: FoleyAnalyzer,
    loudness: *mut FoleyLoudness,
) -> FoleyResult {
    guard(|| {
        let all = ANALYZERS.alone(analyzer, |own| Ok(own.get_mut().loudness()))?;
        let [momentary, short_term, integrated] = [all.momentary, all.short_term, all.integrated]
            .map(|lufs| lufs.map_or(f64::NEG_INFINITY, |it| it.0));
        let own = FoleyLoudness {
            size: 0,
            true_peak: all.true_peak.0,
            momentary,
            short_term,
            integrated,
            range: all.range.0,
        };
        // SAFETY: The header has the game pass null, or as much memory as it says.
        unsafe { write(loudness, own) }
    })
}

/// Fills `length` bands of equal width in octaves, in decibels.
///
/// Threads: any, one call on the object at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_analyzer_spectrum(
    analyzer: FoleyAnalyzer,
    bands: *mut f32,
    length: u64,
) -> FoleyResult {
    guard(|| {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let bands = unsafe { array_mut(bands, length) }?;
        let mut levels = vec![Decibels(0.0); bands.len()];
        ANALYZERS.alone(analyzer, |own| {
            own.get_mut().spectrum(&mut levels);
            Ok(())
        })?;
        bands.iter_mut().zip(levels).for_each(|(band, level)| *band = level.0);
        Ok(())
    })
}

/// Stops it, and frees it.
///
/// Threads: any, one call on the object at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_analyzer_close(analyzer: FoleyAnalyzer) -> FoleyResult {
    guard(|| ANALYZERS.close(analyzer))
}
