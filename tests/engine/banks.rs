//! Banks.

use std::{io::Cursor, path::Path, sync::Arc};

use foley::{
    Bank, Document, Emit, EmitterState, Engine, Project, Refusal, Script, ScriptPlayer, plan_banks,
};
use foley_tests::{
    allocator::calls_during,
    measure::{peak, worst_click},
    signal::{RATE, frame, sine, wav},
    studio::{Take, demo_folder, folder_of, play_out},
};
use serde_json::json;
use tempfile::TempDir;

pub fn pack(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let plans = plan_banks(&Project::open(folder).unwrap()).into_result().unwrap();
    let write = |plan: &foley::BankPlan| {
        let mut bytes = Cursor::new(Vec::new());
        assert_eq!(plan.write(&mut bytes).unwrap(), bytes.get_ref().len() as u64);
        (format!("{}.bank", plan.name()), bytes.into_inner())
    };
    plans.iter().map(write).collect()
}

/// `Cave` holds the drip and its profile; `Main` the wind. Both use the sound `low`.
fn game(newline: &str) -> TempDir {
    let text = |value: serde_json::Value| format!("{value:#}").replace('\n', newline).into_bytes();
    folder_of([
        (
            "foley.json",
            text(json!({ "banks": { "init": "Boot", "content": { "Cave": ["profiles/cave"] } } })),
        ),
        ("sounds/low.wav", wav(RATE, 1, &sine(RATE, 200.0, 1.0))),
        ("sounds/cave/drip.wav", wav(RATE, 1, &sine(RATE, 400.0, 2.0))),
        (
            "events/wind.json",
            text(json!({ "clip": { "sound": "low", "loop": true, "gain": 0.1 } })),
        ),
        (
            "events/drip.json",
            text(
                json!({ "is3D": true, "clip": { "sound": "cave/drip", "loop": true, "stream": true } }),
            ),
        ),
        (
            "profiles/cave.json",
            text(
                json!({ "entries": [{ "event": "a", "variants": [{ "event": "drip" }] }, { "event": "b", "variants": [{ "sound": "low" }] }] }),
            ),
        ),
    ])
}

#[test]
fn a_bank_renders_the_same_bytes_as_its_folder() {
    let banks = folder_of(pack(&demo_folder()));
    let script = Script::from_json(&std::fs::read(demo_folder().join("demo.json")).unwrap())
        .into_result()
        .unwrap();
    let [loose, packed] = [&demo_folder(), banks.path()].map(|folder| {
        play_out(
            &mut ScriptPlayer::new(script.clone(), Engine::builder(Project::open(folder).unwrap()))
                .unwrap(),
        )
    });
    assert!(peak(&loose) > 0.1 && loose == packed);
}

#[test]
fn packing_is_reproducible_and_each_bank_holds_what_its_definitions_need() {
    assert!(pack(game("\n").path()) == pack(game("\r\n").path()));
    let plans = plan_banks(&Project::open(game("\n").path()).unwrap()).into_result().unwrap();
    let listed: Vec<_> = plans
        .iter()
        .map(|plan| format!("{}: {}", plan.name(), plan.files().collect::<Vec<_>>().join(" ")))
        .collect();
    assert_eq!(
        listed,
        [
            "Boot: foley.json",
            "Cave: events/drip.json profiles/cave.json sounds/cave/drip.wav sounds/low.wav",
            "Main: events/wind.json sounds/low.wav"
        ]
    );
}

#[test]
fn a_truncated_altered_or_newer_bank_is_refused_by_name() {
    let banks = pack(game("\n").path());
    let whole = &banks[2].1;
    let refusal = |bytes: Vec<u8>| Bank::from_bytes("Main.bank", bytes).err().unwrap().to_string();
    for length in (0..200).chain([whole.len() / 2, whole.len() - 1]) {
        assert!(
            refusal(whole[..length].to_vec()).starts_with("Main.bank: the bank is truncated"),
            "{length}"
        );
    }
    let with = |place: usize, flip: u8| {
        let mut bytes = whole.clone();
        bytes[place] ^= flip;
        bytes
    };
    (0..200)
        .chain([whole.len() - 1])
        .for_each(|place| assert!(refusal(with(place, 0x10)).starts_with("Main.bank: ")));
    assert!(refusal(with(5000, 1)).contains("altered"));
    assert!(refusal([&whole[..], b"\n"].concat()).contains("altered"));
    assert!(refusal(with(8, 2)).contains("newer format 3"));

    for broken in [0, 2] {
        let mut files = banks.clone();
        files[broken].1.pop();
        let message = Project::open(folder_of(files).path()).err().unwrap().to_string();
        assert!(
            message.contains(&format!("{}: the bank is truncated", banks[broken].0)),
            "{message}"
        );
    }
}

#[test]
fn the_init_bank_comes_first_and_only_first() {
    let banks: Vec<_> = pack(game("\n").path())
        .into_iter()
        .map(|(name, bytes)| Bank::from_bytes(&name, bytes).unwrap())
        .collect();
    assert!(
        Project::from_init_bank(banks[1].clone())
            .err()
            .unwrap()
            .to_string()
            .contains("not an init bank")
    );
    let mut take = Take::new(
        Engine::builder(Project::from_init_bank(banks[0].clone()).unwrap()).offline().unwrap(),
    );
    assert_eq!(take.engine.play("wind"), Err(Refusal::UnknownName));
    assert!(take.engine.load_bank(banks[0].clone()).is_err());
    take.engine.load_bank(banks[2].clone()).unwrap();
    assert!(
        take.engine.load_bank(banks[2].clone()).unwrap_err().to_string().contains("loaded already")
    );
    take.engine.play("wind").unwrap();
    assert!(peak(&take.left(0.1)) > 0.04);
}

#[test]
fn unloading_a_bank_in_use_fades_its_sounds_and_frees_them_off_the_audio_thread() {
    let banks = pack(game("\n").path());
    let open = |index: usize| Bank::from_bytes("bank", banks[index].1.clone()).unwrap();
    let mut take =
        Take::new(Engine::builder(Project::from_init_bank(open(0)).unwrap()).offline().unwrap());
    let bytes: Arc<[u8]> = banks[1].1.clone().into();
    let cave_bytes = Arc::downgrade(&bytes);
    take.engine.load_bank(open(2)).unwrap();
    take.engine.load_bank(Bank::from_bytes("Cave", bytes).unwrap()).unwrap();
    let (rig, drip) = (take.engine.rig("cave").unwrap(), take.engine.load("drip").unwrap());
    let (emitter, wind) =
        (take.engine.add_emitter(Emit::new("drip")).unwrap(), take.engine.play("wind").unwrap());
    take.engine.play("cave/drip").unwrap();
    let decoded = Arc::downgrade(&take.engine.sound("cave/drip").unwrap());
    let mut heard = take.frames(60, |_, _| {});

    take.engine.unload_bank("Cave").unwrap();
    let mut stereo = vec![0.0; 2 * frame(0.2)];
    assert_eq!(calls_during(|| take.renderer.render(&mut stereo)), 0);
    heard.extend(foley_tests::signal::side(&stereo, 0));
    assert!(
        peak(&heard[frame(1.03)..]) > 0.3
            && peak(&heard[frame(1.12)..]) <= 0.05
            && worst_click(&heard[100..]) < -60.0
    );
    assert!(decoded.upgrade().is_some());
    take.engine.update();
    assert!(decoded.upgrade().is_none() && take.engine.is_alive(wind));
    foley_tests::pulse::wait_until("the stream's reader to close", || {
        cave_bytes.upgrade().is_none()
    });
    assert_eq!(
        (take.engine.play(drip), take.engine.post(rig, "b")),
        (Err(Refusal::UnknownName), Err(Refusal::NoEntry))
    );
    assert_eq!(take.engine.emitter_state(emitter), Some(EmitterState::Dormant));

    take.engine.load_bank(open(1)).unwrap();
    assert!(peak(&take.frames(20, |_, _| {})) > 0.3);
    assert!(take.engine.play(drip).is_ok() && take.engine.post(rig, "b").is_ok());
    take.engine.unload_bank("Main").unwrap();
    assert!(take.engine.post(rig, "b").is_ok(), "the sound that both banks hold is gone");
    assert_eq!(crate::faults::faults(&take), [r#""drip" is no longer loaded"#]);
}

#[test]
fn a_stream_plays_on_when_its_bank_is_replaced_on_disk_and_scripts_load_banks() {
    let banks = folder_of(pack(game("\n").path()));
    let steps = json!({ "seconds": 2, "timeline": [{ "unloadBank": "Main" }, { "play": "drip" }, { "at": 1.5, "unloadBank": "Cave" },
        { "at": 1.7, "loadBank": "Main" }, { "at": 1.7, "play": "wind" }] });
    let mut player = ScriptPlayer::new(
        serde_json::from_value(steps).unwrap(),
        Engine::builder(Project::open(banks.path()).unwrap()),
    )
    .unwrap();
    // Wine, like an older Windows, lets an open file be moved but not replaced.
    std::fs::rename(banks.path().join("Cave.bank"), banks.path().join("old")).unwrap();
    std::fs::write(banks.path().join("Cave.bank"), "something else").unwrap();
    let heard = play_out(&mut player);
    let level = |time: f64| (100.0 * peak(&heard[2 * frame(time)..][..960])).round();
    assert_eq!([level(1.4), level(1.65), level(1.9)], [50.0, 0.0, 5.0]);
    assert!(player.take_problems().is_empty());
}
