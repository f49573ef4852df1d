//! The tests and the command, built for Windows and run under Wine.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    cargo::{Outcome, root, run, target_folder},
    cross, demo,
    system::need,
};

const TARGET: &str = "x86_64-pc-windows-gnu";
const COMPILER: &str = "x86_64-w64-mingw32-gcc";
/// All that touches files, threads or devices. The rest is arithmetic, which the renders hold.
const PACKAGES: [&str; 5] =
    ["foley-assets", "foley-device", "foley-editor", "foley-cli", "foley-tests"];

struct Wine {
    folder: PathBuf,
    toolchain: PathBuf,
}

impl Wine {
    fn set_up() -> Outcome<Self> {
        need(&["wine", "wine64", "gcc-mingw-w64-x86-64-win32", "pulseaudio", "pulseaudio-utils"])?;
        let wine = Self {
            folder: target_folder().join("windows"),
            toolchain: cross::toolchain_with_source()?,
        };
        std::fs::create_dir_all(&wine.folder)?;
        run(wine.command("wineboot").arg("--init"))?;
        let library = wine.folder.join("prefix/drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            let flags = [
                "-shared",
                "-Wall",
                "-Wextra",
                "-Werror",
                "xtask/windows/bcryptprimitives.c",
                "-ladvapi32",
                "-o",
            ];
            run(wine.command(COMPILER).args(flags).arg(library))?;
        }
        Ok(wine)
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(root())
            .env("WINEPREFIX", self.folder.join("prefix"))
            .env("WINEDEBUG", "-all");
        // With no locale, Wine cannot name a file that is not ASCII.
        command.env("LC_ALL", "C.UTF-8").env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        command
    }

    /// No standard library for this target comes with the toolchain, so it is built too.
    fn cargo(&self, verb: &str) -> Command {
        let mut command = self.command(self.toolchain.join("bin/cargo"));
        command
            .env("RUSTC", self.toolchain.join("bin/rustc"))
            .env("RUSTC_BOOTSTRAP", "1")
            .env_remove("FOLEY_NO_SKIPS");
        command
            .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine")
            .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER", COMPILER);
        command
            .args([verb, "--locked", "-Zbuild-std", "--target", TARGET, "--target-dir"])
            .arg(&self.folder);
        command.args([
            "--config",
            "profile.dev.package.'*'.opt-level=1",
            "--config",
            "profile.dev.package.'*'.debug-assertions=false",
        ]);
        command.args(PACKAGES.iter().flat_map(|package| ["--package", package]));
        command
    }

    fn foley(&self) -> Command {
        let mut command = self.command("wine");
        command.arg(self.folder.join(TARGET).join("debug/foley.exe"));
        command
    }
}

/// With `filters`, it runs only the tests that those pick.
pub fn try_out(filters: &[String]) -> Outcome {
    let wine = Wine::set_up()?;
    run(wine.cargo("test").args(["--tests", "--no-fail-fast", "--"]).args(filters))?;
    if !filters.is_empty() {
        return Ok(());
    }
    let native = demo::build("release")?;
    compare_files(&wine, &native)?;
    play(&wine)
}

/// Renders and banks have the bytes that they have here.
fn compare_files(wine: &Wine, native: &dyn Fn() -> Command) -> Outcome {
    let jobs = [
        ("render fixtures/demo/demo.json", ""),
        ("render fixtures/demo/dialogue.json", ""),
        ("render fixtures/demo/walk.json --listening headphones", ""),
        ("bank fixtures/demo", "/Main.bank"),
    ];
    for (index, (job, within)) in jobs.into_iter().enumerate() {
        let bytes = |mut foley: Command, system: &str| -> Outcome<Vec<u8>> {
            let path = format!("{}/{system}-{index}", wine.folder.display());
            run(foley.args(job.split(' ')).args(["--output", &path]))?;
            Ok(std::fs::read(Path::new(&format!("{path}{within}")))?)
        };
        if bytes(wine.foley(), "windows")? != bytes(native(), "linux")? {
            return Err(format!("other bytes on Windows: {job}").into());
        }
        println!("same bytes on Windows: {job}");
    }
    Ok(())
}

/// The test that holds a device's samples to a render's, with the Windows command as the player.
fn play(wine: &Wine) -> Outcome {
    let mut test = wine.command(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    test.args([
        "test",
        "--workspace",
        "--test",
        "command",
        "--",
        "--exact",
        "--nocapture",
        "what_a_real_device_records_is_what_render_writes",
    ]);
    run(test
        .env("FOLEY_UNDER_WINE", wine.folder.join(TARGET).join("debug/foley.exe"))
        .env("FOLEY_NO_SKIPS", "1"))?;
    println!("WASAPI plays what Linux renders");
    Ok(())
}
