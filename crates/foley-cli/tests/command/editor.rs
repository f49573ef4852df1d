//! `foley edit`: its guards, and its page in a real browser.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Command, Stdio},
};

use foley_tests::{
    programs::{lacks, skip},
    pulse::Running,
};
use serde_json::{Value, json};

use crate::Game;

struct Server {
    _process: Running,
    host: String,
    token: String,
}

impl Server {
    fn new(game: &Game) -> Self {
        let mut process = Running(
            game.command("edit --no-open")
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let url = BufReader::new(process.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts: Vec<_> = url.split('/').map(str::to_owned).collect();
        Self { _process: process, host: parts[2].clone(), token: parts[3].clone() }
    }

    fn status(&self, request: &str) -> u32 {
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        stream
            .write_all(request.replace("HOST", &self.host).replace("TOKEN", &self.token).as_bytes())
            .unwrap();
        stream.read_to_end(&mut reply).unwrap();
        String::from_utf8_lossy(&reply[9..12]).parse().unwrap()
    }

    fn post(&self, route: &str, body: &Value) -> u32 {
        self.status(&format!(
            "POST /TOKEN/{route} HTTP/1.1\r\nHost: HOST\r\nContent-Length: {}\r\n\r\n{body}",
            body.to_string().len()
        ))
    }
}

#[test]
fn it_answers_only_its_own_page_and_within_its_limits() {
    let game = Game::new();
    let server = Server::new(&game);
    assert!(server.host.starts_with("127.0.0.1:") && server.token != Server::new(&game).token);
    let cases = [
        ("GET /TOKEN/ HTTP/1.1\r\nHost: HOST\r\nOrigin: http://HOST".to_owned(), 200),
        ("GET / HTTP/1.1\r\nHost: HOST".to_owned(), 403),
        (format!("GET /{}/ HTTP/1.1\r\nHost: HOST", "0".repeat(32)), 403),
        ("GET /TOKEN/ HTTP/1.1\r\nHost: example.test".to_owned(), 403),
        ("GET /TOKEN/ HTTP/1.1".to_owned(), 403),
        (
            "POST /TOKEN/project HTTP/1.1\r\nHost: HOST\r\nOrigin: http://example.test".to_owned(),
            403,
        ),
        ("POST /TOKEN/project HTTP/1.1\r\nHost: HOST\r\nOrigin: null".to_owned(), 403),
        ("GET /TOKEN/../foley.json HTTP/1.1\r\nHost: HOST".to_owned(), 404),
        ("POST /TOKEN/save HTTP/1.1\r\nHost: HOST\r\nContent-Length: 2000000".to_owned(), 413),
        (format!("GET /TOKEN/ HTTP/1.1\r\nHost: HOST\r\nCookie: {}", "a".repeat(100_000)), 431),
    ];
    for (head, status) in cases {
        assert_eq!(server.status(&format!("{head}\r\n\r\n")), status, "{head:.90}");
    }
}

#[test]
fn it_touches_nothing_outside_the_project_and_saves_nothing_invalid() {
    let (game, outside) = (Game::new(), tempfile::tempdir().unwrap());
    let (server, pack) = (
        Server::new(&game),
        json!({ "format": 2, "layers": [{ "variations": [{ "id": "tone" }] }] }),
    );
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut names = vec!["../../escape", "..\\escape", "a//b", ".hidden"];
    #[cfg(unix)]
    names.extend(
        std::os::unix::fs::symlink(outside.path(), game.0.path().join("packs/link"))
            .map(|()| "link/escape"),
    );
    for (name, route) in names.iter().flat_map(|name| [(name, "save"), (name, "pack")]) {
        assert_eq!(server.post(route, &json!({ "name": name, "pack": pack })), 400, "{name}");
    }
    assert_eq!(server.post("trace", &json!({ "name": outside.path() })), 400);
    assert_eq!(server.post("waveform", &json!({ "name": "../../escape" })), 422);
    assert_eq!(
        server.post("save", &json!({ "name": "new", "pack": { "format": 2, "layers": [] } })),
        422
    );
    assert_eq!(server.post("save", &json!({ "name": "hit", "pack": pack })), 409);
    assert!(
        outside.path().read_dir().unwrap().next().is_none()
            && !game.0.path().join("packs/new.json").exists()
    );
    assert_eq!(server.post("save", &json!({ "name": "guns/new", "pack": pack })), 200);
    assert!(!game.render("packs/guns/new.json").is_empty());
}

#[test]
fn its_page_works_in_chromium() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../foley-editor");
    if !cfg!(feature = "symphonia") {
        return skip("this build has no symphonia feature");
    } else if lacks(&["node", "chromium"]) {
        return;
    } else if !folder.join("node_modules/playwright-core").exists() {
        return skip("playwright-core is not installed; run `npm ci` in crates/foley-editor");
    }
    let path = std::env::var_os("PATH").unwrap();
    let chromium =
        std::env::split_paths(&path).map(|it| it.join("chromium")).find(|it| it.is_file()).unwrap();
    let mut node = Command::new("node");
    node.args(["--test", "browser/editor.test.js"])
        .env("FOLEY", env!("CARGO_BIN_EXE_foley"))
        .env("CHROMIUM", chromium);
    let outcome = crate::finish(node.current_dir(folder));
    assert_eq!(outcome.status, 0, "{}{}", outcome.stdout, outcome.stderr);
    println!("{}", outcome.stdout);
}
