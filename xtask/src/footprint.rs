//! What depending on Foley costs a game's build, beside kira.

use std::{collections::BTreeSet, time::Instant};

use crate::{
    cargo::{Outcome, output, root, run},
    outside::{Outside, quoted},
};

pub fn measure() -> Outcome {
    println!("\n## build");
    let (outside, foley) = (Outside::new()?, quoted(&root().join("crates/foley")));
    let opens = r#"fn main() { let _ = foley::Engine::open(".").map(|mut it| it.play("a")); }"#;
    let kira = r#"fn main() {
        let manager = kira::AudioManager::<kira::DefaultBackend>::new(Default::default());
        let sound = kira::sound::static_sound::StaticSoundData::from_file("a");
        let _ = manager.ok().zip(sound.ok()).map(|(mut manager, sound)| manager.play(sound));
    }"#;
    let users = [
        ("with-foley", format!("foley = {{ path = {foley} }}"), opens, "Cargo.lock"),
        (
            "with-bare-foley",
            format!("foley = {{ path = {foley}, default-features = false }}"),
            opens,
            "Cargo.lock",
        ),
        ("with-kira", r#"kira = "0.12""#.to_owned(), kira, "xtask/bench/Cargo.lock"),
    ];
    for (name, dependency, main, lock) in users {
        outside.program(name, &dependency, main, lock)?;
        let cargo = |arguments: &[&str]| {
            outside.cargo(name, &outside.0.join(name).join("target"), arguments.iter().copied())
        };
        let tree = output(&mut cargo(&[
            "tree",
            "--quiet",
            "--prefix",
            "none",
            "--edges",
            "normal,build",
        ]))?;
        let crates: BTreeSet<_> =
            tree.lines().skip(1).map(|line| Vec::from_iter(line.split(' ').take(2))).collect();
        let own = crates.iter().filter(|it| it[0].starts_with("foley")).count();
        print!("{name}: {} crates, {own} of them Foley's", crates.len());
        for profile in ["dev", "release"] {
            let started = Instant::now();
            run(&mut cargo(&["build", "--quiet", "--profile", profile]))?;
            print!("; {profile} {:.0} s", started.elapsed().as_secs_f64());
        }
        println!();
    }
    Ok(())
}
