//! The game's trace and its audio, against where the player was.

use foley::{Pitch, Play};
use foley_tests::{
    digests::{Rendered, assert_as_released},
    measure::rms,
    signal::side,
};
use serde_json::Value;

use super::{Game, HOLE, Sink};

const FRAMES_EACH: usize = 800;

struct Run {
    left: Vec<f32>,
    trace: Vec<Value>,
    path: Vec<[f64; 3]>,
}

fn run() -> Run {
    let (mut audio, mut sink) = Sink::start(false).unwrap();
    audio.set_tracing(true);
    let mut game = Game::new(&mut audio, &mut sink).unwrap();
    game.play().unwrap();
    let path = game.path;
    let trace = audio
        .take_trace()
        .iter()
        .map(|line| serde_json::from_str(&line.to_string()).unwrap())
        .collect();
    Run { left: side(sink.samples(), 0), trace, path }
}

fn frame(line: &Value) -> usize {
    line["frame"].as_u64().unwrap() as usize
}

impl Run {
    fn played(&self, prefix: &str) -> Vec<&Value> {
        let is_wanted = |line: &&Value| {
            line["event"].as_str().is_some_and(|id| id.starts_with(prefix))
                && line["refused"].is_null()
        };
        self.trace.iter().filter(is_wanted).collect()
    }

    /// How alike the audio at a post is to `sound` at that post's pitch, from −1 to 1.
    fn likeness(&self, post: &Value, sound: &str) -> f64 {
        let (mut audio, mut sink) = Sink::start(false).unwrap();
        audio.play(Play::new(sound).pitch(Pitch(post["pitch"].as_f64().unwrap() as f32))).unwrap();
        (0..12).for_each(|_| sink.end_frame(&audio));
        let alone = side(sink.samples(), 0);
        let heard = &self.left[frame(post)..][..alone.len()];
        let together: f64 = alone.iter().zip(heard).map(|(a, b)| f64::from(a * b)).sum();
        together / (rms(&alone) * rms(heard) * alone.len() as f64)
    }
}

#[test]
fn each_step_has_the_surface_that_was_underfoot_in_the_trace_and_in_the_audio() {
    let run = run();
    let digs = run.played("player.dig");
    let stale_at = frame(digs[0]) + 9 * 48_000;
    assert!(
        digs.len() == 4 && digs.windows(2).all(|pair| frame(pair[1]) - frame(pair[0]) >= 12_000)
    );

    let mut stretches: Vec<(&str, &Value)> = Vec::new();
    let mut stale_steps = 0;
    for step in run.played("player.footstep") {
        let x = run.path[frame(step) / FRAMES_EACH][0];
        let from_hole = (x - HOLE.0[0]).abs();
        let is_near_an_edge = [8.0, 16.0, 26.0].iter().any(|edge| (x - edge).abs() < 0.1)
            || (0.9..1.5).contains(&from_hole)
            || frame(step).abs_diff(stale_at) < 8000;
        let surface = match x {
            _ if is_near_an_edge => continue,
            8.0..16.0 => "snow",
            16.0..26.0 => "metal",
            _ if from_hole < 1.0 && frame(step) < stale_at => "gravel",
            _ => "sand",
        };
        stale_steps += usize::from(from_hole < 1.0 && surface == "sand");
        let gait =
            if (16.0..30.0).contains(&x) && frame(step) < frame(digs[0]) { "run" } else { "walk" };
        assert_eq!(step["event"], format!("player.footstep.{gait}.{surface}"), "at {x} m");
        assert!(
            step["surface"] == surface && step["name"].as_str().unwrap().contains(surface),
            "{step}"
        );
        if stretches.last().is_none_or(|(last, _)| *last != surface) {
            stretches.push((surface, step));
        }
    }
    assert_eq!(
        stretches.iter().take(6).map(|it| it.0).collect::<Vec<_>>(),
        ["sand", "snow", "metal", "sand", "gravel", "sand"]
    );
    assert!(stale_steps >= 2);
    for (surface, step) in stretches.into_iter().take(5) {
        let other = if surface == "sand" { "steps/snow_01" } else { "steps/sand_01" };
        let (right, wrong) =
            (run.likeness(step, step["name"].as_str().unwrap()), run.likeness(step, other));
        assert!(right > 0.6 && wrong.abs() < 0.3, "{surface}: {right} {wrong}");
    }
}

#[test]
fn the_jump_lands_on_metal_one_guard_shouts_and_the_menu_sounds_over_a_paused_world() {
    let run = run();
    let (jumps, landings) = (run.played("player.jump"), run.played("player.land"));
    assert_eq!((jumps.len(), landings.len(), &landings[0]["surface"]), (1, 1, &"metal".into()));
    assert!((frame(landings[0]) - frame(jumps[0])).abs_diff(39_000) < 1600);
    let shouts = run.played("ai.alert");
    assert_eq!(shouts.len(), 1);

    let opened = run.played("ui.open")[0];
    assert!(run.likeness(opened, "ui/chime") > 0.9);
    assert!((6..=8).contains(&run.played("ui.button.hover").len()));
    let shout_ended = run
        .trace
        .iter()
        .find(|line| line["type"] == "ended" && line["instance"] == shouts[0]["instance"]);
    assert!(frame(shout_ended.unwrap()) > frame(opened) + 2 * 48_000);
}

#[test]
fn it_is_as_released() {
    let (mut audio, mut sink) = Sink::start(false).unwrap();
    audio.set_tracing(true);
    Game::new(&mut audio, &mut sink).unwrap().play().unwrap();
    assert_as_released([Rendered::new("yard", sink.samples(), audio.take_trace())]);
}
