//! A tiny game with no window. A player walks over sand and snow, sprints and jumps on a metal plate,
//! digs a hole and paces through it until it goes stale, alerts some guards, and opens the pause menu.
//!
//! `cargo run --release --example yard [OUT.wav]`

#[cfg(test)]
mod tests;
mod world;

use foley::{
    BusChange, Engine, Listener, Metres, RigId, Seconds, Seed,
    ai::{Agent, AgentEvent, Mood, Squad},
    footsteps::{Detector, DigRouter, Ground, Motion},
    player::{Locomotion, Movement, Player},
    ui::{Ui, UiEvent},
};
use foley_examples::{FRAME_RATE, Outcome, Sink};
use world::Yard;

const FRAME: Seconds = Seconds(1.0 / FRAME_RATE as f64);
const WALK: f64 = 2.0;
const SPRINT: f64 = 5.0;
const HOLE: ([f64; 3], f64) = ([32.0, 0.65, 2.0], 1.3);

struct Game<'a> {
    audio: &'a mut Engine,
    sink: &'a mut Sink,
    yard: Yard,
    ground: Ground,
    hero: RigId,
    player: Player,
    feet: Detector,
    position: [f64; 3],
    rising: f64,
    squad: Squad,
    guards: Vec<(Agent, RigId)>,
    /// Where the player was in each frame.
    path: Vec<[f64; 3]>,
}

impl<'a> Game<'a> {
    fn new(audio: &'a mut Engine, sink: &'a mut Sink) -> Outcome<Self> {
        let mut guards = Vec::new();
        for number in 0..6 {
            let rig = audio.rig("creature")?;
            audio.rig_mut(rig)?.set_position([40 + number, 0, 4 * (number % 2) - 1])?;
            guards.push((
                Agent::new(Seed(number as u64)).idle_every(Seconds(30.0), Seconds(90.0)),
                rig,
            ));
        }
        Ok(Self {
            yard: Yard::new(),
            ground: Ground::new(audio.surfaces()),
            hero: audio.rig("player")?,
            player: Player::default(),
            feet: Detector::default(),
            position: [0.5, 0.0, 2.0],
            rising: 0.0,
            squad: Squad::default(),
            guards,
            path: Vec::new(),
            audio,
            sink,
        })
    }

    /// One frame, moving along x at `speed`.
    fn frame(&mut self, speed: f64) -> Outcome {
        self.position[0] += speed * FRAME.0;
        let floor = self.yard.height(self.position);
        self.rising -= 9.8 * FRAME.0;
        self.position[1] += self.rising * FRAME.0;
        // Feet follow the ground down a step, unless they have jumped.
        let is_grounded = self.position[1] <= floor
            || (-0.2..0.0).contains(&self.rising) && self.position[1] < floor + 0.3;
        if is_grounded {
            (self.position[1], self.rising) = (floor, 0.0);
        }
        let locomotion = match speed.abs() {
            _ if !is_grounded => Locomotion::Airborne,
            0.0 => Locomotion::Idle,
            ..SPRINT => Locomotion::Walking,
            _ => Locomotion::Sprinting,
        };

        let motion = Motion::new(self.position, Metres((speed.abs() * FRAME.0) as f32))
            .grounded(is_grounded)
            .sprinting(locomotion == Locomotion::Sprinting)
            .vertical_velocity(self.rising as f32);
        let footfall = self.feet.tick(FRAME, motion, &self.ground, &mut self.yard, self.audio);
        let [x, y, z] = self.position;
        self.audio.set_listener(Listener::at([x, y + 1.6, z]).facing([1, 0, 0], [0, 1, 0]))?;
        let mut rig = self.audio.rig_mut(self.hero)?;
        rig.set_position(self.position)?;
        self.player.tick(
            FRAME,
            Movement::new(locomotion).vertical_velocity(self.rising as f32),
            &mut rig,
        );
        if let Some(footfall) = footfall {
            let _ = self.ground.route(&footfall, &mut self.player.through(&mut rig));
        }

        self.squad.tick(FRAME);
        for (guard, rig) in &mut self.guards {
            guard.tick(FRAME, &mut self.squad, &mut self.audio.rig_mut(*rig)?);
        }
        self.end_frame();
        Ok(())
    }

    fn end_frame(&mut self) {
        self.path.push(self.position);
        self.audio.update();
        self.sink.end_frame(self.audio);
    }

    fn go_to(&mut self, x: f64, speed: f64) -> Outcome {
        let velocity = speed.copysign(x - self.position[0]);
        while (x - self.position[0]) * velocity > 0.0 {
            self.frame(velocity)?;
        }
        Ok(())
    }

    fn jump(&mut self) -> Outcome {
        self.rising = 4.0;
        if let Some(takeoff) =
            self.feet.jump(self.position, &self.ground, &mut self.yard, self.audio)
        {
            self.ground
                .route(&takeoff, &mut self.player.through(&mut self.audio.rig_mut(self.hero)?))?;
        }
        Ok(())
    }

    /// A second of digs, twenty of them, each a little wider.
    fn dig(&mut self) -> Outcome {
        let mut router = DigRouter::default();
        for stroke in 1..=20 {
            let radius = HOLE.1 * (0.5 + f64::from(stroke) / 40.0);
            let has_changed = self.yard.dig(HOLE.0, radius);
            // The floor of the hole lies a voxel beyond what was removed.
            self.ground.stamps().dig(HOLE.0, Metres(radius as f32 + 0.25), has_changed, self.audio);
            let _ = router.route(HOLE.0, None, &mut self.audio.rig_mut(self.hero)?);
            (0..3).try_for_each(|_| self.frame(0.0))?;
        }
        Ok(())
    }

    /// They all see the player in one frame. The squad lets one of them say so.
    fn alert_the_guards(&mut self) -> Outcome {
        for (guard, rig) in &mut self.guards {
            let _ = guard.handle(
                AgentEvent::Mood(Mood::Alert),
                &mut self.squad,
                &mut self.audio.rig_mut(*rig)?,
            );
        }
        Ok(())
    }

    fn pause_menu(&mut self) -> Outcome {
        let (menu, mut ui) = (self.audio.rig("menu")?, Ui::default());
        self.audio.change_bus("master", BusChange::Pause(true))?;
        for frame in 0..2 * FRAME_RATE {
            let event = match frame {
                0 => Some(UiEvent::Open),
                60..90 => Some(UiEvent::Hover),
                100 => Some(UiEvent::Click),
                _ => None,
            };
            if let Some(event) = event {
                let _ = ui.handle(event, &mut self.audio.rig_mut(menu)?);
            }
            self.end_frame();
        }
        Ok(self.audio.change_bus("master", BusChange::Pause(false))?)
    }

    fn play(&mut self) -> Outcome {
        self.go_to(16.0, WALK)?;
        self.go_to(20.0, SPRINT)?;
        self.jump()?;
        self.go_to(30.0, SPRINT)?;
        self.dig()?;
        for x in [34.0, 30.0].repeat(3) {
            self.go_to(x, WALK)?;
        }
        self.alert_the_guards()?;
        self.go_to(30.5, WALK)?;
        self.pause_menu()?;
        (0..2 * FRAME_RATE).try_for_each(|_| self.frame(0.0))
    }
}

fn main() -> Outcome {
    foley_examples::run(|audio, sink| Game::new(audio, sink)?.play())
}
