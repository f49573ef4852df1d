//! A project's own head, from a SOFA file.

use std::path::PathBuf;

use foley::{Engine, Listening, Play, Project};
use foley_tests::{
    allocator::calls_during,
    head::{KEMAR_FILE, Kemar},
    measure::{decibels, difference, peak, rms},
    programs::skip,
    signal::{RATE, wav},
    studio::{Take, folder_of},
};
use serde_json::json;

use crate::{
    assert_near,
    headphones::{click, cues, on, studio},
};

const RIGHT: [f64; 3] = [1.0, 0.0, 0.0];

/// One of those in `fixtures/heads`, whose README says how they hear.
pub fn sofa(name: &str) -> Vec<u8> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../fixtures/heads");
    std::fs::read(folder.join(format!("{name}.sofa"))).unwrap()
}

/// On headphones, with the head that `foley.json` calls `name`, and `file` as `heads/mine.sofa`.
fn files(name: &str, file: Vec<u8>) -> Vec<(&'static str, Vec<u8>)> {
    let event = json!({ "is3D": true, "distanceMin": 5, "clip": { "sound": "tick" } });
    vec![
        ("foley.json", json!({ "listening": "headphones", "head": name }).to_string().into_bytes()),
        ("heads/mine.sofa", file),
        ("sounds/tick.wav", wav(RATE, 1, &[&[0.5], &[0.0; 255][..]].concat())),
        ("events/tick3d.json", event.to_string().into_bytes()),
    ]
}

fn start(project: Project) -> Take {
    Take::new(Engine::builder(project).reloadable().offline().unwrap())
}

#[test]
fn a_head_is_heard_as_its_file_says_however_that_is_written() {
    for name in ["spherical", "cartesian", "chunked"] {
        let mut studio = studio(json!({ "listening": "headphones", "head": "mine" }));
        studio.0.add_head("mine", sofa(name));
        let mut take = studio.start();
        for (direction, side) in [(RIGHT, 1.0), ([-1.0, 0.0, 0.0], -1.0), ([0.0, 0.0, -1.0], 0.0)] {
            let ears = click(&mut take, direction);
            assert_near(decibels(rms(&ears[1]) / rms(&ears[0])), 10.0 * side, 0.1);
            assert_near(cues(&ears).delay, 1e6 * 20.0 / f64::from(RATE) * side, 3.0);
        }
    }
}

#[test]
fn mits_own_file_is_as_near_its_measurements_as_the_built_in_head() {
    let Some(kemar) = Kemar::read() else { return skip("libmysofa1 is not installed") };
    let folder = folder_of(files("mine", std::fs::read(KEMAR_FILE).unwrap()));
    let mut take = start(Project::open(folder.path()).unwrap());
    assert_eq!(take.engine.problems().to_string(), "");
    let built_in = click(&mut on(Listening::Headphones).start(), RIGHT);
    assert!((1e-6..0.03).contains(&difference(&click(&mut take, RIGHT)[1], &built_in[1])));
    let error = kemar.error(|direction| click(&mut take, direction));
    assert!(error.meets_targets(), "{error:?}");
}

#[test]
fn a_head_is_the_same_from_a_folder_from_files_and_from_banks() {
    let files = files("mine", sofa("spherical"));
    let folder = folder_of(files.clone());
    let banks = folder_of(crate::banks::pack(folder.path()));
    let projects =
        [Project::open(folder.path()), Project::from_files(files), Project::open(banks.path())];
    let heard = projects.map(|project| click(&mut start(project.unwrap()), RIGHT));
    assert!(heard[0] == heard[1] && heard[0] == heard[2]);
    assert_near(cues(&heard[0]).delay, 416.7, 3.0);
}

#[test]
fn a_head_that_cannot_be_used_is_named_and_the_built_in_one_plays() {
    let whole = sofa("cartesian");
    let replaced = |old: &[u8], new: &[u8]| {
        let at = whole.windows(old.len()).position(|it| it == old).unwrap();
        [&whole[..at], new, &whole[at + new.len()..]].concat()
    };
    let cases = [
        (
            "mien",
            whole.clone(),
            "foley.json: head: no file \"heads/mien.sofa\"; did you mean \"mine\"?",
        ),
        ("mine", Vec::new(), "heads/mine.sofa: not a SOFA file"),
        ("mine", wav(RATE, 2, &[0.5; 64]), "heads/mine.sofa: not a SOFA file"),
        ("mine", b"version https://git-lfs.github.com/spec/v1\n".to_vec(), "Git LFS pointer"),
        (
            "mine",
            replaced(b"SimpleFreeFieldHRIR", b"SimpleFreeFieldHRTF"),
            "damaged: checksum mismatch",
        ),
        ("mine", whole[..whole.len() / 2].to_vec(), "cut short"),
        ("mine", sofa("spectra"), "its convention is \"SimpleFreeFieldHRTF\""),
        ("mine", replaced(&48_000f64.to_le_bytes(), &48f64.to_le_bytes()), "48 Hz is outside"),
        (
            "mine",
            replaced(&48_000f64.to_le_bytes(), &f64::NAN.to_le_bytes()),
            "Data.SamplingRate holds a value that is not a number",
        ),
    ];
    let built_in = click(&mut on(Listening::Headphones).start(), RIGHT);
    for (name, file, expected) in cases {
        let project = Project::from_files(files(name, file)).unwrap();
        let mut take = start(project.clone());
        for problems in [foley::check(project, &[]).to_string(), take.engine.problems().to_string()]
        {
            assert!(problems.contains(expected), "{expected}: {problems}");
        }
        assert!(click(&mut take, RIGHT) == built_in);
    }
}

#[test]
fn a_saved_head_is_heard_at_once_and_a_broken_one_leaves_the_last() {
    let project = |name, file| Project::from_files(files(name, file)).unwrap();
    let mut built_in = files("", Vec::new());
    built_in[0].1 = br#"{ "listening": "headphones" }"#.to_vec();
    let mut take = start(Project::from_files(built_in.clone()).unwrap());
    let mut delay_after = |project: Project| {
        let buzz = take.engine.play(Play::new("tick3d").position(RIGHT).looping(true)).unwrap();
        take.engine.reload(project);
        for number in 0..20 {
            if number == 10 {
                take.engine.stop(buzz);
            }
            take.engine.update();
            assert_eq!(calls_during(|| take.renderer.render(&mut [0.0; 1024])), 0);
        }
        cues(&click(&mut take, RIGHT)).delay
    };
    assert_near(delay_after(project("mine", sofa("spherical"))), 416.7, 3.0);
    assert_near(delay_after(project("mine", b"half saved".to_vec())), 416.7, 3.0);
    assert!(delay_after(Project::from_files(built_in).unwrap()) > 600.0);
}

#[test]
fn damaged_heads_are_refused_or_play_finite_samples() {
    let seeds = ["spherical", "cartesian", "chunked"].map(sofa);
    crate::fuzz::fuzz(300, |mutator| {
        let mut take = start(Project::from_files(files("mine", mutator.bytes(&seeds))).unwrap());
        click(&mut take, RIGHT).iter().for_each(|ear| assert!(peak(ear) <= 1.0));
    });
}
