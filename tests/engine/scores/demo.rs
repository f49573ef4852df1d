//! The demo's score.

use foley::{Engine, Project, Script, ScriptPlayer, SimdLevel};
use foley_tests::{
    measure::rms,
    signal::frame,
    studio::{demo_folder, play_out},
};

use super::traced;

#[test]
fn it_moves_through_three_tempos_to_its_ending_the_same_on_any_instruction_set() {
    let player = |simd| {
        let script = Script::open(demo_folder().join("music.json")).into_result().unwrap();
        ScriptPlayer::new(script, Engine::builder(Project::open(demo_folder()).unwrap()).simd(simd))
            .unwrap()
    };
    let (mut best, mut scalar) =
        (player(SimdLevel::available().last().unwrap()), player(SimdLevel::Scalar));
    best.engine().set_tracing(true);
    scalar.set_callback_frames(441.try_into().unwrap());
    let heard = play_out(&mut best);
    assert!(play_out(&mut scalar) == heard && best.take_problems().is_empty());
    assert!(heard[..2 * frame(38.0)].chunks(2 * frame(1.0)).all(|second| rms(second) > 0.005));

    let lines = traced(best.engine(), &["piece", "ended"]);
    let pieces =
        lines.iter().map(|line| (line["piece"].as_str(), line["frame"].as_u64().unwrap() as usize));
    // Two bars at 90 and the bridge; five at 120; two more at 90; six at 135.
    let fight = 16.0 / 3.0 + 2.0;
    let (explore, drive) = (fight + 10.0, fight + 10.0 + 16.0 / 3.0);
    let expected = [
        ("explore", 0.0),
        ("fight", fight),
        ("explore", explore),
        ("drive", drive),
        ("fight", drive + 32.0 / 3.0),
    ];
    assert_eq!(
        Vec::from_iter(pieces.take(5)),
        expected.map(|(piece, time)| (Some(piece), frame(time)))
    );
    assert_eq!(lines[5]["why"], "finished");
}

#[test]
fn the_manual_has_it_as_the_demo_does() {
    let [page, file] = ["../../docs/music.md", "events/suite.json"]
        .map(|path| std::fs::read_to_string(demo_folder().join(path)).unwrap().replace('\r', ""));
    assert!(page.contains(&file));
}
