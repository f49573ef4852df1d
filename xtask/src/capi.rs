//! Building the C library, and playing one scene through it from each language.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX},
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    cargo::{Outcome, cargo, features, output, root, run, target_folder},
    demo,
    system::need,
};

const LIBRARY: &str = "crates/foley-capi";
const GAME: &str = "examples/porch";

pub fn write_bindings() -> Outcome {
    run(&mut cargo(["run", "--quiet", "--package", "foley-bindings"]))
}

/// Builds both libraries, and lays them out with all that a game needs to use them. Returns that folder.
pub fn lay_out() -> Outcome<PathBuf> {
    let flags = features().iter().map(|flag| flag.replace(",vorbis-encoder", ""));
    let mut build = cargo(["rustc", "--release", "--package", "foley-capi"]);
    let built = build.args(flags).args(["--", "--print", "native-static-libs"]).output()?;
    let notes = String::from_utf8_lossy(&built.stderr);
    let system = notes.lines().find_map(|line| line.strip_prefix("note: native-static-libs: "));
    let system = system.filter(|_| built.status.success()).ok_or_else(|| notes.to_string())?;

    let (folder, source) = (target_folder().join("capi"), root().join(LIBRARY));
    let place = |path: &str| -> Outcome<PathBuf> {
        let path = folder.join(path);
        std::fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        Ok(path)
    };
    let shared = format!("{DLL_PREFIX}foley_capi{DLL_SUFFIX}");
    for file in [&*shared, "libfoley_capi.a", "foley_capi.lib", "foley_capi.dll.lib"] {
        let built = target_folder().join("release").join(file);
        if built.exists() {
            std::fs::copy(built, place(&format!("lib/{file}"))?)?;
        }
    }
    std::fs::copy(folder.join("lib").join(&shared), place(&format!("python/foley/{shared}"))?)?;
    let files = [
        "include/foley.h",
        "bindings/csharp/Foley.cs",
        "bindings/python/foley/__init__.py",
        "bindings/python/foley/_native.py",
        "bindings/python/foley/py.typed",
    ];
    for file in files {
        std::fs::copy(source.join(file), place(file.trim_start_matches("bindings/"))?)?;
    }
    let list = system.replace(' ', ";").replace("-framework;", "-framework ");
    for (file, within) in [("foley.pc", "lib/pkgconfig"), ("FoleyConfig.cmake", "lib/cmake/Foley")]
    {
        let text = std::fs::read_to_string(source.join("packaging").join(file))?
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"));
        let text =
            text.replace("@SYSTEM_LIBRARIES@", system).replace("@SYSTEM_LIBRARY_LIST@", &list);
        std::fs::write(place(&format!("{within}/{file}"))?, text)?;
    }
    println!("the library is in {}", folder.display());
    Ok(folder)
}

fn command(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    command
}

pub fn try_out() -> Outcome {
    need(&[
        "cmake",
        "make",
        "pkg-config",
        "clang-tidy",
        "valgrind",
        "mono-mcs",
        "mono-runtime",
        "libmono-system-core4.0-cil",
        "python3-venv",
    ])?;
    let (library, work) = (lay_out()?, target_folder().join("capi-games"));
    std::fs::create_dir_all(&work)?;
    let python = python(&work)?;
    // This shares its build with the tests.
    run(
        cargo(["build", "--workspace", "--profile", "test", "--example", "porch"]).args(features())
    )?;

    let mut games =
        vec![("Rust", command(target_folder().join(format!("debug/examples/porch{EXE_SUFFIX}"))))];
    games.extend(c_games(&library, &work)?);
    let mut compile = command("mcs");
    compile
        .args(["-warn:4", "-warnaserror", &format!("{GAME}/Porch.cs")])
        .arg(library.join("csharp/Foley.cs"));
    run(compile
        .arg(format!("-out:{}", work.join("Porch.exe").display()))
        .arg(format!("-doc:{}", work.join("Porch.xml").display())))?;
    let mut mono = command("mono");
    mono.arg(work.join("Porch.exe")).env("LD_LIBRARY_PATH", library.join("lib"));
    let with_wrapper = |arguments: &[&str]| -> Command {
        let mut command = command(&python);
        command
            .args(arguments)
            .env("PYTHONPATH", library.join("python"))
            .env("PYTHONUTF8", "1")
            .env("PYTHONDONTWRITEBYTECODE", "1");
        command
    };
    games.extend([("C#", mono), ("Python", with_wrapper(&[&format!("{GAME}/porch.py")]))]);

    let mut expected = None;
    for (language, mut game) in games {
        let file = work.join("samples");
        let _ = std::fs::remove_file(&file);
        let heard = (output(game.arg("fixtures/demo").arg(&file))?, std::fs::read(&file)?);
        let is_audible = heard.1.as_chunks().0.iter().any(|it| f32::from_ne_bytes(*it) > 0.1);
        if !is_audible
            || !heard.0.contains("the score ends")
            || *expected.get_or_insert_with(|| heard.clone()) != heard
        {
            return Err(format!("{language} gives other bytes or other lines:\n{}", heard.0).into());
        }
        println!("same {} bytes and {} lines: {language}", heard.1.len(), heard.0.lines().count());
    }

    let (wrapper, tests) = (format!("{LIBRARY}/bindings/python/foley"), format!("{LIBRARY}/tests"));
    run(&mut with_wrapper(&["-m", "ruff", "check", "--no-cache", &wrapper, &tests, GAME]))?;
    run(command(&python)
        .args(["-m", "mypy", "--strict", &wrapper, &format!("{GAME}/porch.py"), "--cache-dir"])
        .arg(work.join("mypy")))?;
    let foley = demo::build("release")?().get_program().to_owned();
    run(with_wrapper(&["-m", "pytest", "-q", "-p", "no:cacheprovider", &tests])
        .env("FOLEY_COMMAND", foley))
}

/// A Python that has the linters and pytest.
fn python(work: &Path) -> Outcome<PathBuf> {
    let python = work.join("python/bin/python");
    if !work.join("python/bin/pytest").exists() {
        run(command("python3").args(["-m", "venv"]).arg(work.join("python")))?;
        run(command(&python).args([
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            "--requirement",
            "xtask/requirements.txt",
        ]))?;
    }
    Ok(python)
}

/// The C game, built in each way that a user might.
fn c_games(library: &Path, work: &Path) -> Outcome<Vec<(&'static str, Command)>> {
    const WARNINGS: [&str; 4] = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"];
    let (source, build) = (format!("{GAME}/porch.c"), work.join("cmake"));
    output(
        command("cmake")
            .args(["-S", GAME, "-B"])
            .arg(&build)
            .arg(format!("-DCMAKE_PREFIX_PATH={}", library.display())),
    )?;
    output(command("cmake").arg("--build").arg(&build))?;
    let flags = output(
        command("pkg-config")
            .args(["--cflags", "--libs", "foley"])
            .env("PKG_CONFIG_PATH", library.join("lib/pkgconfig")),
    )?;
    run(command("cc")
        .args(["-std=c99", "-g", &source])
        .args(WARNINGS)
        .args(flags.split_whitespace())
        .arg("-o")
        .arg(work.join("porch")))?;
    run(command("c++")
        .args(["-fsyntax-only", "-x", "c++"])
        .args(WARNINGS)
        .arg(library.join("include/foley.h")))?;
    let checks = "--checks=bugprone-*,cert-*,-bugprone-easily-swappable-parameters";
    run(command("clang-tidy")
        .args(["--quiet", "--warnings-as-errors=*", checks, &source, "--", "-I"])
        .arg(library.join("include")))?;

    let mut valgrind = command("valgrind");
    valgrind.args([
        "--quiet",
        "--error-exitcode=1",
        "--suppressions=xtask/valgrind.supp",
        "--leak-check=full",
        "--show-leak-kinds=definite,indirect",
        "--errors-for-leak-kinds=definite,indirect",
    ]);
    valgrind.arg(work.join("porch")).env("LD_LIBRARY_PATH", library.join("lib"));
    Ok(vec![
        ("C, shared, by CMake", command(build.join("porchShared"))),
        ("C, static, by CMake", command(build.join("porchStatic"))),
        ("C, by pkg-config, under Valgrind", valgrind),
    ])
}
