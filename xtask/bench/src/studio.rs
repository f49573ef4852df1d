//! What the studio's link costs a game, and how soon an edit is heard through it.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::{Duration, Instant},
};

use foley::{Engine, Play, Project, Renderer};
use foley_editor::Editor;
use foley_tests::{
    measure::peak,
    race::{middle, nanoseconds},
    signal::{noise, wav},
    studio::folder_of,
};
use serde_json::{Value, json};

use crate::{Targets, peers::VOICES};

const FRAME: Duration = Duration::from_micros(16_667);
/// So many frames hold three pictures, one of which has the map.
const WINDOW: usize = 21;
const WINDOWS: usize = 30;

fn post(url: &str, route: &str, body: &Value) -> String {
    let (host, token) = url["http://".len()..].split_once('/').unwrap();
    let (mut stream, body, mut reply) =
        (TcpStream::connect(host).unwrap(), body.to_string(), String::new());
    let head =
        format!("POST /{token}{route} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}", body.len());
    stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

/// The nanoseconds of the game's thread and of the audio thread, and the peak.
fn frame((engine, renderer): &mut (Engine, Renderer)) -> ([f64; 2], f32) {
    let mut output = [0.0; 1600];
    let times = [nanoseconds(|| _ = engine.update()), nanoseconds(|| renderer.render(&mut output))];
    (times, peak(&output))
}

pub fn link(targets: &mut Targets) {
    let event = json!({ "is3D": true, "clip": { "sound": "noise", "loop": true, "gain": 0.01, "pitch": [0.8, 1.2] } });
    let folder = folder_of([
        ("foley.json", br#"{ "format": 2 }"#.to_vec()),
        ("events/it.json", event.to_string().into_bytes()),
        ("sounds/noise.wav", wav(48_000, 1, &noise(1, 48_000))),
    ]);
    let builder = || Engine::builder(Project::open(folder.path()).unwrap()).reloadable();
    let mut games = [builder(), builder().studio_link()].map(|it| it.offline().unwrap());
    for (engine, _) in &mut games {
        (0..VOICES).for_each(|voice| {
            _ = engine
                .play(Play::new("it").position([voice as f64 / 32.0 - 4.0, 0.0, -2.0]))
                .unwrap()
        });
    }
    let editor = Editor::bind(folder.path(), 0).unwrap();
    let url = editor.url();
    std::thread::spawn(move || editor.serve());
    while post(&url, "game", &Value::Null).matches("\"instance\"").count() < VOICES {
        games.iter_mut().for_each(|game| _ = frame(game));
        std::thread::sleep(FRAME);
    }

    let mut shares = [Vec::new(), Vec::new()];
    for _ in 0..WINDOWS {
        let mut sums = [[0.0; 2]; 2];
        for number in 0..WINDOW {
            // Whichever goes first finds the caches cold.
            for game in [number % 2, 1 - number % 2] {
                let (times, _) = frame(&mut games[game]);
                sums[game] = [0, 1].map(|thread| sums[game][thread] + times[thread]);
            }
            std::thread::sleep(FRAME);
        }
        (0..2).for_each(|thread| {
            shares[thread].push(100.0 * (sums[1][thread] - sums[0][thread]) / sums[0][1])
        });
    }
    let [game, audio] = shares.map(middle);
    let what = format!(
        "with {VOICES} voices the link adds {audio:.1}% to the audio thread's time, and {game:.1}% of that to the game's thread (under 2% together)"
    );
    targets.judge(audio + game < 2.0, what);

    let mut delays = Vec::new();
    for turn in 0..20 {
        let (gain, started) = (if turn % 2 == 0 { 0.0 } else { 0.01 }, Instant::now());
        post(
            &url,
            "edit",
            &json!(["events/it.json", { "edits": [{ "set": [["clip", "gain"], gain] }] }]),
        );
        loop {
            std::thread::sleep(FRAME);
            if (frame(&mut games[1]).1 > 1e-3) == (gain > 0.0) {
                break;
            }
        }
        delays.push(started.elapsed().as_secs_f64() * 1e3);
        (0..30).for_each(|_| _ = frame(&mut games[1]));
    }
    let longest = delays.iter().copied().fold(0.0, f64::max);
    let what = format!(
        "an edit has silenced or brought back all of them in {:.0} ms, and {longest:.0} at the longest (under 100)",
        middle(delays)
    );
    targets.judge(longest < 100.0, what);
}
