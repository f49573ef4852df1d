//! Packaging the crates, and using them as a stranger would.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Command, Stdio},
};

use crate::{
    cargo::{Outcome, Package, cargo, features, output, published, root, run, target_folder},
    outside::{Outside, quoted},
};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const GAME: &str = include_str!("../../examples/lantern.rs");
/// Eight steps, the lantern, the fire and a click.
const GAME_HEARD: &str = "11 sounds, peak 0.";
/// Files of the demo, and what a user might have called them.
const SOUNDS: [(&str, &str); 4] = [
    ("steps/snow_01.ogg", "footstep_snow_01.ogg"),
    ("steps/metal_01.ogg", "footstep_metal_01.ogg"),
    ("ui/blip_01.wav", "ui_click.wav"),
    ("ambience/fire.ogg", "fire.ogg"),
];

pub fn try_out() -> Outcome {
    let (outside, packages) = (Outside::new()?, published()?);
    let target = target_folder().join("outside");
    let cargo_in = |within: &str, arguments: &[&str]| {
        let mut command = outside.cargo(within, &target, arguments.iter().copied());
        command.env("CARGO_PROFILE_DEV_DEBUG", "false");
        command
    };
    let (url, flags) = (commit(&outside)?, features());
    let install =
        ["install", "--quiet", "--locked", "--debug", "--root", ".", "--git", &url, "foley-cli"];
    run(cargo_in("", &install).args(flags))?;
    use_the_command(&outside)?;
    println!("installed from git: init, check, render and edit work");

    unpack(&outside, &packages)?;
    let chosen = if flags.is_empty() {
        ""
    } else {
        r#", default-features = false, features = ["symphonia"]"#
    };
    let mut heard = Vec::new();
    for (name, source) in
        [("git-game", format!("git = {url:?}")), ("packed/game", format!("version = {VERSION:?}"))]
    {
        outside.program(name, &format!("foley = {{ {source}{chosen} }}"), GAME, "Cargo.lock")?;
        let line = output(cargo_in(name, &["run", "--quiet"]).arg(outside.0.join("audio")))?;
        print!("{name}: {line}");
        heard.push(line);
    }
    if heard[0] != heard[1] || !heard[0].starts_with(GAME_HEARD) {
        return Err(format!("both games should have printed the same, and {GAME_HEARD:?}").into());
    }

    for Package { name, features, .. } in &packages {
        let buildable = features.iter().filter(|it| flags.is_empty() || *it != "device");
        for feature in [""].into_iter().chain(buildable.map(String::as_str)) {
            let check = ["check", "--quiet", "--no-default-features", "--features", feature];
            run(&mut cargo_in(&format!("packed/{name}-{VERSION}"), &check))?;
            println!("builds from its package: {name} [{feature}]");
        }
    }
    Ok(())
}

/// Commits the checkout's files, as they are now, to a new repository, and returns its URL.
fn commit(outside: &Outside) -> Outcome<String> {
    let listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    let files = output(Command::new("git").current_dir(root()).args(listing))?;
    for file in files.split('\0').filter(|file| root().join(file).is_file()) {
        outside.copy(file, &format!("repository/{file}"))?;
    }
    let folder = outside.0.join("repository");
    let author =
        ["-c", "user.name=xtask", "-c", "user.email=xtask@localhost", "-c", "commit.gpgsign=false"];
    for step in [&["init", "-q"][..], &["add", "-A"], &["commit", "-qm", "Foley"]] {
        run(Command::new("git").current_dir(&folder).args(author).args(step))?;
    }
    Ok(format!("file:///{}", folder.to_string_lossy().replace('\\', "/").trim_start_matches('/')))
}

/// Unpacks every package under `packed/`, where they stand in for the registry's.
fn unpack(outside: &Outside, packages: &[Package]) -> Outcome {
    let each = packages.iter().flat_map(|package| ["--package", &package.name]);
    run(cargo(["package", "--quiet", "--no-verify", "--allow-dirty"]).args(each))?;
    let patch = |it: &Package| {
        format!(
            "{0} = {{ path = {1} }}\n",
            it.name,
            quoted(&outside.0.join(format!("packed/{}-{VERSION}", it.name)))
        )
    };
    let patches: String = packages.iter().map(patch).collect();
    outside.write("packed/.cargo/config.toml", format!("[patch.crates-io]\n{patches}"))?;
    for Package { name, .. } in packages {
        let archive = target_folder().join(format!("package/{name}-{VERSION}.crate"));
        run(Command::new("tar").current_dir(outside.0.join("packed")).arg("-xzf").arg(archive))?;
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            let path = outside.0.join(format!("packed/{name}-{VERSION}/{file}"));
            // Where Git cannot make links, a licence's link is a file that holds only its target.
            if !path.metadata().is_ok_and(|it| it.len() > 200) {
                return Err(format!("the package {name} lacks its {file}").into());
            }
        }
    }
    Ok(())
}

fn use_the_command(outside: &Outside) -> Outcome {
    for (from, to) in SOUNDS {
        outside.copy(&format!("fixtures/demo/sounds/{from}"), &format!("audio/{to}"))?;
    }
    let script = r#"{ "seconds": 1, "rigs": { "hero": { "profile": "player", "state": ["walking"] } },
        "timeline": [{ "at": 0, "rig": "hero", "post": "player.footstep", "surface": "snow" }] }"#;
    let foley = |arguments: &[&str]| {
        let mut command = Command::new(outside.0.join("bin/foley"));
        command.current_dir(&outside.0).args(arguments);
        command
    };
    run(&mut foley(&["init", "audio"]))?;
    run(&mut foley(&["check", "audio"]))?;
    outside.write("audio/step.json", script)?;
    run(&mut foley(&["render", "audio/step.json", "--format", "s16", "--output", "step.wav"]))?;
    if is_silent(&outside.0.join("step.wav"))? {
        return Err("the installed command rendered silence".into());
    }
    let mut editor = foley(&["edit", "audio", "--no-open"]).stdout(Stdio::piped()).spawn()?;
    let page = editor.stdout.take().ok_or("no output".into()).and_then(first_page);
    editor.kill()?;
    editor.wait()?;
    if !page?.contains("main.js") {
        return Err("the installed editor did not serve its page".into());
    }
    Ok(())
}

fn is_silent(wav: &Path) -> Outcome<bool> {
    const PAST_THE_HEADER: usize = 128;
    Ok(std::fs::read(wav)?.iter().skip(PAST_THE_HEADER).all(|byte| *byte == 0))
}

/// The page at the address that the editor prints.
fn first_page(printed: impl Read) -> Outcome<String> {
    let url = BufReader::new(printed).lines().next().ok_or("the editor printed no address")??;
    let (host, path) = url.trim_start_matches("http://").split_once('/').ok_or("not an address")?;
    let (mut stream, mut page) = (TcpStream::connect(host)?, String::new());
    stream.set_read_timeout(Some(std::time::Duration::from_secs(30)))?;
    write!(stream, "GET /{path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n")?;
    stream.read_to_string(&mut page)?;
    Ok(page)
}
