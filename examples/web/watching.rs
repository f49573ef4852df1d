//! The Bevy game on a desktop, with Bevy's own file watcher and a real sound device.

use std::process::Command;

use foley_tests::{
    measure::peak,
    pulse::{Pulse, Running, wait_until},
    signal::{RATE, sine, wav},
    studio::folder_of,
};

#[test]
fn a_saved_event_and_a_saved_sound_are_heard() {
    if Pulse::is_unavailable(true) {
        return;
    }
    let event =
        |gain: f32| format!(r#"{{ "clip": {{ "sound": "tone", "loop": true, "gain": {gain} }} }}"#);
    let tone = |gain: f32| {
        wav(RATE, 1, &Vec::from_iter(sine(RATE, 440.0, 1.0).iter().map(|it| it * gain)))
    };
    let files = [
        ("foley.json", "{}".into()),
        ("events/campfire.json", event(1.0).into()),
        ("sounds/tone.wav", tone(1.0)),
    ];
    let (folder, mut pulse) = (folder_of(files), Pulse::unplugged());
    pulse.plug_in();
    let mut game = Command::new(env!("CARGO_BIN_EXE_bevy"));
    let _game = Running(pulse.point(game.arg(folder.path())).spawn().unwrap());
    let wait_for = |level: f32| {
        let latest = || peak(pulse.recording().rchunks(9600).next().unwrap_or_default());
        wait_until(&format!("the level is {level}"), || (latest() - level).abs() < 0.01);
    };
    wait_for(0.5);
    std::fs::write(folder.path().join("events/campfire.json"), event(0.5)).unwrap();
    wait_for(0.25);
    std::fs::write(folder.path().join("sounds/tone.wav"), tone(0.5)).unwrap();
    wait_for(0.125);
}
