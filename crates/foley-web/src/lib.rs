#![doc = include_str!("../README.md")]

mod fetch;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
mod worklet;

use foley_engine::{Engine, EngineBuilder, Error};

pub use fetch::{fetch_bank, fetch_project};

/// Starts an engine in an audio context of its own. Outside a browser, it is [`EngineBuilder::start`].
///
/// Until the browser allows sound, the engine runs on silently, and says so in a notice.
pub fn start(builder: EngineBuilder) -> Result<Engine, Error> {
    #[cfg(target_family = "wasm")]
    return page::start(builder, &wasm_bindgen::JsValue::UNDEFINED);
    #[cfg(not(target_family = "wasm"))]
    builder.start()
}

/// Like [`start`], and plays into an `AudioNode` of the game's own.
#[cfg(target_family = "wasm")]
pub fn start_into(builder: EngineBuilder, node: &wasm_bindgen::JsValue) -> Result<Engine, Error> {
    page::start(builder, node)
}
