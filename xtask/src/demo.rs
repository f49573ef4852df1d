//! Playing and rendering the demo.

use std::{path::Path, process::Command};

use crate::cargo::{Outcome, cargo, features, root, run, target_folder};

const SCRIPT: &str = "fixtures/demo/demo.json";

/// Builds the `foley` command, and returns a way to start it.
fn build(profile: &str) -> Outcome<impl Fn() -> Command + use<>> {
    run(cargo(["build", "--package", "foley-cli", "--profile", profile]).args(features()))?;
    let program =
        target_folder().join(if profile == "dev" { "debug" } else { profile }).join("foley");
    Ok(move || {
        let mut command = Command::new(&program);
        command.current_dir(root());
        command
    })
}

pub fn play() -> Outcome {
    let foley = build("release")?;
    if foley().args(["play", SCRIPT, "--need-device"]).status()?.success() {
        return Ok(());
    }
    let file = target_folder().join("demo.wav");
    run(foley().args(["render", SCRIPT, "--output"]).arg(&file))?;
    println!("The demo could not be played here, so it was rendered to {}", file.display());
    Ok(())
}

pub fn compare_builds() -> Outcome {
    let file = target_folder().join("determinism.wav");
    let mut first = None;
    for profile in ["release", "dev"] {
        let foley = build(profile)?;
        for simd in ["scalar", "auto"] {
            for block in ["1", "64", "441", "4096"] {
                let bytes = render(
                    foley().args(["render", SCRIPT, "--simd", simd, "--block", block]),
                    &file,
                )?;
                if *first.get_or_insert_with(|| bytes.clone()) != bytes {
                    return Err(format!(
                        "other bytes with {profile}, --simd {simd}, --block {block}"
                    )
                    .into());
                }
            }
            println!("same bytes: {profile}, {simd}, callbacks of 1, 64, 441 and 4096");
        }
    }
    Ok(())
}

fn render(command: &mut Command, file: &Path) -> Outcome<Vec<u8>> {
    run(command.arg("--output").arg(file))?;
    Ok(std::fs::read(file)?)
}
