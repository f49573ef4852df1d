//! A small game for the demo project: a walk past a river to a hall, and a fight there. Some of its requests are refused.

use foley::{Emit, Engine, Listener, Renderer, Request, RigId};
use serde_json::{from_value, json};

/// Its updates in a second, and the frames from one to the next.
pub const TICKS_A_SECOND: u32 = 30;
const FRAMES: usize = 1600;
/// The ticks after which it starts over.
pub const ROUND: u32 = 16 * TICKS_A_SECOND;

/// The game's own state.
pub struct Patrol {
    hero: RigId,
    beast: RigId,
    tick: u32,
}

impl Patrol {
    /// Sets up its world.
    pub fn new(engine: &mut Engine) -> Self {
        let hall =
            json!({ "box": [[4, -2, -22], [20, 5, -8]], "reverb": "hall", "reverbSend": 0.5 });
        let door = json!({ "between": ["outdoors", "hall"], "position": [4, 0, -14] });
        engine.set_room("hall", &from_value(hall).unwrap()).unwrap();
        engine.set_portal("door", &from_value(door).unwrap()).unwrap();
        for (name, position) in [
            ("river", [-9.0, 0.0, -4.0]),
            ("campfire", [8.0, 0.0, -16.0]),
            ("bird", [-5.0, 4.0, -20.0]),
        ] {
            engine.add_emitter(Emit::new(name).position(position)).unwrap();
        }
        engine.play("suite").unwrap();
        engine.play(foley::Play::new("campfire").position([16.0, 0.0, 4.0])).unwrap();
        let (hero, beast) = (
            engine.named_rig("hero", "player").unwrap(),
            engine.named_rig("beast", "creature").unwrap(),
        );
        engine.rig_mut(beast).unwrap().set_position([14.0, 0.0, -18.0]).unwrap();
        Self { hero, beast, tick: 0 }
    }

    /// One frame of the game.
    pub fn update(&mut self, engine: &mut Engine) {
        let tick = self.tick % ROUND;
        self.tick += 1;
        if tick < 300 && tick.is_multiple_of(3) {
            let position = [0.0, 0.0, -f64::from(tick) / 20.0];
            engine.set_listener(Listener::at(position)).unwrap();
            engine.rig_mut(self.hero).unwrap().set_position(position).unwrap();
        }
        let mut post = |rig, request: Request<'_>| _ = engine.post(rig, request);
        if tick < 300 && tick % 15 == 5 {
            post(
                self.hero,
                Request::new("player.footstep")
                    .surface(["sand", "snow", "metal"][tick as usize / 100]),
            );
        }
        match tick {
            40 => post(self.hero, Request::new("player.dance")),
            100 | 106 | 330 => post(self.beast, Request::new("ai.alert")),
            // The trigger is pulled more often than the rifle's cooldown allows.
            130..170 | 350..380 if tick % 10 < 3 && tick.is_multiple_of(2) => {
                post(self.hero, Request::new("weapon.fire"))
            }
            190 | 200 => post(self.hero, Request::new("weapon.reload")),
            _ => {}
        }
        if let 110 | 400 = tick {
            engine.set_parameter("mood", if tick == 110 { "fight" } else { "explore" }).unwrap();
        }
        engine.update();
    }

    /// One frame of the game, and its stereo samples.
    pub fn advance(&mut self, engine: &mut Engine, renderer: &mut Renderer) -> Vec<f32> {
        self.update(engine);
        let mut samples = vec![0.0; 2 * FRAMES];
        renderer.render(&mut samples);
        samples
    }
}
