//! What footsteps cost as the crowd grows.

use foley::{
    Metres, Position, Seconds,
    ai::{Agent, AgentEvent, Squad},
    footsteps::{Detector, Ground, GroundProbe, Hit, Motion, player_surface},
};
use foley_tests::studio::Studio;
use serde_json::json;

use crate::{
    Targets,
    timing::{Race, Timed, nanoseconds},
};

const FRAME: Seconds = Seconds(1.0 / 60.0);
/// One stride, so that each piece of work has one step from every walker.
const FRAMES: u32 = 32;

struct Floor;

impl GroundProbe for Floor {
    fn cast_down(&mut self, Position([x, y, z]): Position, _: Metres, found: &mut dyn FnMut(Hit)) {
        found(Hit::new([x, 0.0, z], Metres(y as f32), 0));
    }

    fn surface(&self, _: &Hit) -> Option<&str> {
        Some("stone")
    }
}

/// The game thread's whole share: detectors, binders, rigs, and the update. All are in earshot.
fn crowd(count: u32) -> Timed<'static> {
    let entries =
        json!([{ "event": "ai.footstep", "spatial": true, "variants": [{ "sound": "tick" }] }]);
    let mut take = Studio::plain().profile("guard", entries).start();
    let walker = |number: u32| {
        (
            Detector::default(),
            Agent::new(foley::Seed(number.into())),
            take.engine.rig("guard").unwrap(),
        )
    };
    let mut walkers: Vec<_> = (0..count).map(walker).collect();
    let (ground, mut squad, mut frame) =
        (Ground::new([("stone", &player_surface())]), Squad::default(), 0);
    Box::new(move || {
        let (mut time, mut steps) = (0.0, 0);
        for _ in 0..FRAMES {
            frame += 1;
            time += nanoseconds(|| {
                for (number, (feet, agent, rig)) in (0..).zip(&mut walkers) {
                    let place = [f64::from(number % 30), 0.0, 0.025 * f64::from(frame % 400)];
                    let moved =
                        Metres(if frame == 1 { 0.025 * (number % FRAMES) as f32 } else { 0.025 });
                    let rig = &mut take.engine.rig_mut(*rig).unwrap();
                    rig.set_position(place).unwrap();
                    agent.tick(FRAME, &mut squad, rig);
                    if let Some(step) =
                        feet.tick(FRAME, Motion::new(place, moved), &ground, &mut Floor, rig)
                    {
                        steps += u32::from(
                            agent
                                .handle(
                                    AgentEvent::Footstep(ground.tag(step.surface)),
                                    &mut squad,
                                    rig,
                                )
                                .is_ok(),
                        );
                    }
                }
                take.engine.update();
            });
            take.renderer.render(&mut [0.0; 512]);
        }
        assert!(steps.abs_diff(count) <= count / 10, "{steps} steps from {count} walkers");
        time / f64::from(FRAMES)
    })
}

pub fn cost(targets: &mut Targets) {
    let race = Race::with(41, 3, &mut [crowd(100), crowd(1000)]);
    let (ratio, each) =
        (race.typical(|times| times[1] / times[0]), race.typical(|times| times[1]) / 1000.0);
    targets.judge(
        (8.0..=12.0).contains(&ratio),
        format!(
            "1,000 walkers cost {ratio:.1} times 100, ten within 20%; {each:.0} ns each a frame"
        ),
    );
}
