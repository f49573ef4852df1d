//! A campfire in the left ear, with no game engine.

mod left_only;

use std::time::Duration;

use foley_bevy::foley::{Engine, Error, Play};

const FRAME: Duration = Duration::from_millis(16);

async fn play() -> Result<(), Error> {
    let project = foley_web::fetch_project("banks/Init.bank").await?;
    let mut audio = foley_web::start(Engine::builder(project).effect_from(left_only::kind))?;
    left_only::add_bus(&mut audio)?;
    audio.play(Play::new("campfire").bus("left"))?;
    loop {
        audio.update();
        #[cfg(target_family = "wasm")]
        gloo_timers::future::sleep(FRAME).await;
        #[cfg(not(target_family = "wasm"))]
        std::thread::sleep(FRAME);
    }
}

fn main() {
    let game = async { play().await.expect("the game has no sound") };
    #[cfg(target_family = "wasm")]
    wasm_bindgen_futures::spawn_local(game);
    #[cfg(not(target_family = "wasm"))]
    bevy::tasks::block_on(game);
}
