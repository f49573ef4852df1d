//! Holding each crate's public items to its `public-api.txt`.

use std::{collections::BTreeSet, process::Command};

use crate::cargo::{DOC, Outcome, cargo, output, published, run, target_folder};

/// Set while Cargo runs this program in place of rustdoc.
const AS_RUSTDOC: &str = "FOLEY_AS_RUSTDOC";

/// What to do about items that a snapshot lacks.
#[derive(Clone, Copy, PartialEq)]
pub enum Additions {
    Refuse,
    Write,
}

/// Rustdoc's JSON needs `RUSTC_BOOTSTRAP`. Set for all of Cargo, that would rebuild every dependency.
pub fn stand_in_for_rustdoc() -> Option<Outcome> {
    std::env::var_os(AS_RUSTDOC)?;
    Some(run(Command::new("rustdoc").args(std::env::args_os().skip(1)).env("RUSTC_BOOTSTRAP", "1")))
}

pub fn compare(additions: Additions) -> Outcome {
    run(cargo(DOC)
        .arg("--quiet")
        .env(AS_RUSTDOC, "1")
        .env("RUSTDOC", std::env::current_exe()?)
        .env("RUSTDOCFLAGS", "-Zunstable-options --output-format json"))?;
    let mut faults = Vec::new();
    for package in published()?.iter().filter(|it| it.folder.join("src/lib.rs").exists()) {
        let json = target_folder().join(format!("doc/{}.json", package.name.replace('-', "_")));
        let (now, file) = (
            output(cargo(["run", "--quiet", "--package", "foley-api", "--"]).arg(json))?,
            package.folder.join("public-api.txt"),
        );
        let kept = std::fs::read_to_string(&file).unwrap_or_default();
        let found = differences(&kept, &now, additions);
        if found.is_empty() && additions == Additions::Write {
            std::fs::write(file, now)?;
        }
        faults.extend(found.iter().map(|fault| format!("{}: {fault}", package.name)));
    }
    if !faults.is_empty() {
        return Err(faults.join("\n").into());
    }
    println!("every crate has the public items of its snapshot");
    Ok(())
}

fn differences(kept: &str, now: &str, additions: Additions) -> Vec<String> {
    let [kept, now] = [kept, now].map(|text| text.lines().collect::<BTreeSet<_>>());
    let gone = kept.difference(&now).map(|item| format!("promised, but gone or changed: {item}"));
    let new = now.difference(&kept).filter(|_| additions == Additions::Refuse);
    gone.chain(new.map(|item| format!("new; `cargo xtask api --write` promises it: {item}")))
        .collect()
}

#[test]
fn writing_takes_an_addition_but_never_a_removal() {
    let (one, two) = ("pub fn a()\n", "pub fn a()\r\npub fn b()\r\n");
    assert_eq!(differences(one, two, Additions::Refuse).len(), 1);
    assert_eq!(differences(one, two, Additions::Write), [""; 0]);
    assert_eq!(
        differences(two, one, Additions::Write),
        ["promised, but gone or changed: pub fn b()"]
    );
}
