//! Similar sounds, found pools and playlists.

use std::{collections::BTreeSet, io::Cursor};

use foley::{Bank, Project, Request, SoundFile};
use foley_assets::internal::SoundStoreExt;
use foley_tests::{
    signal::{RATE, noise, sine, wav},
    studio::{Studio, Take, demo_folder, folder_of},
};
use serde_json::{Value, json};

#[test]
fn a_footsteps_nearest_neighbour_is_its_own_surface_whatever_its_name_and_level() {
    let sounds = Project::open(demo_folder()).unwrap().sounds;
    let paths: Vec<_> = sounds.files().collect();
    let mut scrambled = Project::default().sounds;
    for (index, (path, draw)) in paths.iter().zip(noise(3, 99)).enumerate() {
        let sound = SoundFile::open(path).unwrap().decode().unwrap();
        let scaled = |channel| {
            crate::formats::plane(&sound, channel).iter().map(|it| it * (0.26 + draw)).collect()
        };
        scrambled.add(
            &format!("{:x} {index}", draw.to_bits()),
            foley::Sound::new(sound.rate(), (0..sound.channels()).map(scaled).collect()).unwrap(),
        );
    }
    let surface = |id: &str| {
        let path = &paths[id.split(' ').nth(1).unwrap().parse::<usize>().unwrap()];
        let name = path.file_name().unwrap().to_str().unwrap();
        path.parent().unwrap().ends_with("steps").then(|| name.split('_').next().unwrap())
    };
    let steps: Vec<_> =
        scrambled.ids().filter(|id| surface(id).is_some()).map(str::to_owned).collect();
    let right = steps
        .iter()
        .filter(|id| surface(&scrambled.similar(id, 1).unwrap()[0].id) == surface(id))
        .count();
    println!("{right} of {} steps, among {} sounds", steps.len(), paths.len());
    assert!(steps.len() > 10 && 10 * right >= 9 * steps.len(), "{right}");
}

/// Tones `t0` to `t5`, far apart in two groups, each of which starts with its own number.
fn library(more: &[(&str, Value)]) -> tempfile::TempDir {
    let tones = [200.0, 205.0, 215.0, 3000.0, 3100.0, 3300.0].into_iter().enumerate().map(
        |(number, hertz)| {
            let samples = [&[(number + 1) as f32 / 64.0][..], &sine(RATE, hertz, 0.05)].concat();
            (format!("sounds/t{number}.wav"), wav(RATE, 1, &samples))
        },
    );
    let more = more.iter().map(|(file, json)| (file.to_string(), json.to_string().into_bytes()));
    folder_of([("foley.json".to_owned(), b"{}".to_vec())].into_iter().chain(tones).chain(more))
}

/// The number of each of `count` plays.
fn picks(take: &mut Take, count: usize, mut play: impl FnMut(&mut foley::Engine)) -> Vec<u32> {
    let pick = |_| {
        play(&mut take.engine);
        (take.left(0.128).iter().find(|sample| **sample != 0.0).unwrap() * 64.0) as u32 - 1
    };
    (0..count).map(pick).collect()
}

#[test]
fn playlists_and_pools_play_wherever_a_sound_does_from_a_folder_and_from_banks() {
    let folder = library(&[
        ("sounds/list.playlist.json", json!({ "sounds": ["t4", "t0", "t2"] })),
        (
            "sounds/bag.playlist.json",
            json!({ "sounds": ["t0", "t1", "t2", "t3"], "shuffle": true }),
        ),
        ("sounds/high.pool.json", json!({ "like": "t3", "size": 3 })),
        ("events/event.json", json!({ "clip": { "sound": "bag" } })),
        (
            "packs/pack.json",
            json!({ "format": 2, "layers": [{ "variations": [{ "id": "high" }] }] }),
        ),
        (
            "profiles/hero.json",
            json!({ "entries": [{ "event": "step", "variants": [{ "sound": "list" }] }] }),
        ),
    ]);
    let project = Project::open(folder.path()).unwrap();
    assert_eq!(foley::check(project.clone(), &[]).to_string(), "");
    let mut banks = foley::plan_banks(&project).into_result().unwrap().into_iter().map(|plan| {
        let mut bytes = Cursor::new(Vec::new());
        plan.write(&mut bytes).unwrap();
        Bank::from_bytes("bank", bytes.into_inner()).unwrap()
    });
    let mut packed = Project::from_init_bank(banks.next().unwrap()).unwrap();
    packed.add_bank(banks.next().unwrap()).unwrap();
    packed.sounds.index_with(|_| panic!("the index comes with the bank"));

    let heard = [project, packed].map(|project| {
        let mut take = Studio(project).start();
        let hero = take.engine.rig("hero").unwrap();
        assert_eq!(picks(&mut take, 4, |engine| _ = engine.play("list")), [4, 0, 2, 4]);
        assert_eq!(
            picks(&mut take, 4, |engine| _ = engine.post(hero, Request::new("step"))),
            [4, 0, 2, 4]
        );
        let bags = picks(&mut take, 12, |engine| _ = engine.play("event"));
        assert!(
            bags.chunks(4).all(|bag| BTreeSet::from_iter(bag).len() == 4)
                && bags[..4] != bags[4..8]
        );
        let drawn = picks(&mut take, 20, |engine| _ = engine.play("pack"));
        assert!(
            BTreeSet::from_iter(drawn.clone()) == [3, 4, 5].into()
                && drawn.windows(2).all(|pair| pair[0] != pair[1])
        );
        let pool = take.engine.found_pool("t1", 3).unwrap();
        assert_eq!(
            BTreeSet::from_iter(picks(&mut take, 20, |engine| _ = engine.play(pool))),
            [0, 1, 2].into()
        );
        assert_eq!(take.engine.members("list").unwrap(), ["t4.wav", "t0.wav", "t2.wav"]);
        (bags, drawn)
    });
    assert_eq!(heard[0], heard[1]);
}

#[test]
fn the_cache_follows_the_files_and_a_damaged_one_is_made_again() {
    let folder = library(&[]);
    let nearest =
        || Project::open(folder.path()).unwrap().sounds.similar("t0", 1).unwrap().remove(0);
    assert_eq!(nearest().id, "t1");
    let cache = folder.path().join(".foley/timbres");
    let (kept, written) =
        (std::fs::read(&cache).unwrap(), cache.metadata().unwrap().modified().unwrap());
    assert!(nearest().id == "t1" && cache.metadata().unwrap().modified().unwrap() == written);
    std::fs::write(&cache, &kept[..50]).unwrap();
    assert!(nearest().id == "t1" && std::fs::read(&cache).unwrap() == kept);
    let quieter: Vec<_> = foley_tests::signal::read_wav(&folder.path().join("sounds/t0.wav"))
        .iter()
        .map(|it| it / 64.0)
        .collect();
    std::fs::write(folder.path().join("sounds/t5.wav"), wav(RATE, 1, &quieter)).unwrap();
    assert_eq!((nearest().id.as_str(), nearest().distance), ("t5", 0.0));
}

#[test]
fn a_bad_set_is_named_with_its_place() {
    let folder = library(&[
        ("sounds/a.playlist.json", json!({ "sounds": ["t0", "t77", "a"] })),
        ("sounds/b.pool.json", json!({ "like": "t0", "size": 257 })),
    ]);
    let problems = foley::check(Project::open(folder.path()).unwrap(), &[]).to_string();
    for cause in [
        "a.playlist.json: sounds[1]: no sound",
        "sounds[2]: \"a\" is a playlist",
        "b.pool.json: size: must be from 1",
    ] {
        assert!(problems.contains(cause), "{problems}");
    }
}
