//! The dependencies that crates may have on one another.

use serde_json::Value;

use crate::cargo::{Outcome, metadata};

const CORE: &[&str] = &["foley-core"];
const CORE_AND_DSP: &[&str] = &["foley-core", "foley-dsp"];
const ALLOWED: &[(&str, &[&str])] = &[
    ("foley-core", &[]),
    ("foley-dsp", &[]),
    ("foley-assets", CORE),
    ("foley-resolve", CORE),
    ("foley-device", CORE),
    ("foley-scene", CORE),
    ("foley-queue", CORE),
    ("foley-player", CORE),
    ("foley-ai", CORE),
    ("foley-ui", CORE),
    ("foley-footsteps", CORE),
    ("foley-voice", CORE_AND_DSP),
    ("foley-mixer", CORE_AND_DSP),
    (
        "foley",
        &[
            "foley-core",
            "foley-dsp",
            "foley-assets",
            "foley-resolve",
            "foley-device",
            "foley-voice",
            "foley-mixer",
            "foley-scene",
            "foley-queue",
            "foley-player",
            "foley-ai",
            "foley-ui",
            "foley-footsteps",
        ],
    ),
    ("foley-bevy", &["foley"]),
    ("foley-editor", &["foley"]),
    ("foley-cli", &["foley", "foley-editor"]),
    ("foley-tests", &["foley", "foley-core"]),
    ("foley-examples", &["foley"]),
    ("foley-cross", &["foley"]),
    ("foley-api", &[]),
    ("foley-bench-bevy", &["foley-bevy", "foley-tests"]),
    ("xtask", &[]),
];

pub fn check() -> Outcome {
    let faults = faults(&metadata()?);
    if !faults.is_empty() {
        return Err(faults.join("\n").into());
    }
    println!("every dependency between crates is allowed");
    Ok(())
}

fn faults(metadata: &Value) -> Vec<String> {
    let list = |value: &'_ Value| value.as_array().cloned().unwrap_or_default();
    let mut faults = Vec::new();
    for package in list(&metadata["packages"]) {
        let name = package["name"].as_str().unwrap_or_default();
        let Some((_, allowed)) = ALLOWED.iter().find(|(known, _)| *known == name) else {
            faults.push(format!("{name} has no row in xtask/src/layers.rs"));
            continue;
        };
        for dependency in list(&package["dependencies"]) {
            let target = dependency["name"].as_str().unwrap_or_default();
            if dependency["path"].is_string()
                && dependency["kind"] != "dev"
                && !allowed.contains(&target)
            {
                faults.push(format!("{name} may not depend on {target}"));
            }
        }
    }
    faults
}

#[test]
fn an_edge_between_domain_crates_is_a_fault() {
    let ours = |name| serde_json::json!({ "name": name, "path": ".", "kind": null });
    let voice = serde_json::json!({ "name": "foley-voice", "dependencies": [ours("foley-core"), ours("foley-mixer")] });
    assert_eq!(
        faults(&serde_json::json!({ "packages": [voice] })),
        ["foley-voice may not depend on foley-mixer"]
    );
}
