//! The studio's end of the link to a running game: edits go out, and pictures of what it is doing come in.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Shutdown, SocketAddr, TcpStream},
    time::Duration,
};

use base64::{Engine as _, engine::general_purpose::STANDARD};
use foley_assets::internal::{FileChange, is_sound};
use serde_json::{Value, json};

use crate::{http::Refused, studio::Studio};

const REST: Duration = Duration::from_millis(250);
/// A game that is stopped in a debugger, or is loading a level, is connected again afterwards.
const PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_PICTURE: u64 = 16 << 20;
/// As base 64, a larger file would not fit the game's longest line.
const LARGEST_FILE: usize = 40 << 20;
const MOST_REFUSALS: usize = 500;

#[derive(Default)]
pub(crate) struct Game {
    /// One that was typed in, which counts over the one that a game leaves in the project.
    address: Option<String>,
    /// `None` with no game.
    picture: Option<Value>,
    map: Value,
    refusals: VecDeque<Value>,
}

/// The socket and the token in `127.0.0.1:PORT/TOKEN`.
fn parse_address(address: &str) -> Option<(SocketAddr, &str)> {
    let (socket, token) = address.trim().split_once('/')?;
    let socket = socket.parse::<SocketAddr>().ok().filter(|it| it.ip().is_loopback())?;
    (token.len() == 32 && token.bytes().all(|it| it.is_ascii_hexdigit())).then_some((socket, token))
}

impl Game {
    pub fn is_connected(&self) -> bool {
        self.picture.is_some()
    }

    pub fn set_address(&mut self, address: &str) -> Result<(), Refused> {
        if !address.is_empty() && parse_address(address).is_none() {
            return Err(Refused::new(
                422,
                "a game's address is 127.0.0.1:PORT/TOKEN, as `studio_address` gives it",
            ));
        }
        self.address = (!address.is_empty()).then(|| address.to_owned());
        Ok(())
    }

    /// The latest picture, with the latest map and the refusals so far.
    pub fn describe(&self) -> Value {
        let Some(mut picture) = self.picture.clone() else { return Value::Null };
        (picture["map"], picture["refusals"]) = (self.map.clone(), json!(self.refusals));
        picture
    }

    fn take(&mut self, mut picture: Value) {
        if let Value::Array(refusals) = picture["refusals"].take() {
            self.refusals.extend(refusals);
            self.refusals.drain(..self.refusals.len().saturating_sub(MOST_REFUSALS));
        }
        if !picture["map"].is_null() {
            self.map = picture["map"].take();
        }
        self.picture = Some(picture);
    }
}

fn read_picture(reader: &mut impl BufRead) -> io::Result<Value> {
    let mut line = Vec::new();
    reader.take(LONGEST_PICTURE).read_until(b'\n', &mut line)?;
    Some(serde_json::from_slice::<Value>(&line)?)
        .filter(|it| it["voices"].is_array())
        .ok_or(io::ErrorKind::InvalidData.into())
}

/// Each sound goes by itself and first. The rest go together, so that a rename arrives whole.
fn send(mut stream: &TcpStream, changes: Vec<FileChange>) -> io::Result<()> {
    let (mut sounds, rest): (Vec<_>, Vec<_>) =
        changes.into_iter().partition(|(file, bytes)| is_sound(file) && bytes.is_some());
    sounds.retain(|(_, bytes)| bytes.as_ref().is_some_and(|it| it.len() <= LARGEST_FILE));
    for list in sounds.chunks(1).chain([&rest[..]]).filter(|it| !it.is_empty()) {
        let encoded = list
            .iter()
            .map(|(file, bytes)| json!([file, bytes.as_ref().map(|it| STANDARD.encode(it))]));
        stream.write_all(format!("{}\n", Value::from_iter(encoded)).as_bytes())?;
    }
    Ok(())
}

impl Studio {
    /// Connects to a game whenever there is one.
    pub fn keep_linking(&self) -> ! {
        let (file, mut last) =
            (self.workspace().folder.0.join(".foley/link.json"), (String::new(), None));
        loop {
            let left = || {
                Some(
                    serde_json::from_slice::<Value>(&std::fs::read(&file).ok()?).ok()?["address"]
                        .as_str()?
                        .to_owned(),
                )
            };
            let typed = self.game.lock().address.clone();
            if let Some(address) = typed.clone().or_else(left) {
                if address != last.0 {
                    *self.game.lock() = Game { address: typed, ..Game::default() };
                    last = (address, None);
                }
                let _ = self.link(&last.0, &mut last.1);
                self.game.lock().picture = None;
            }
            std::thread::sleep(REST);
        }
    }

    /// Lasts as long as the connection. `sent` is the version that this game has.
    fn link(&self, address: &str, sent: &mut Option<u64>) -> io::Result<()> {
        let (socket, token) = parse_address(address).ok_or(io::ErrorKind::InvalidInput)?;
        let (stream, typed) =
            (TcpStream::connect_timeout(&socket, REST)?, self.game.lock().address.clone());
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        (&stream).write_all(format!("{token}\n").as_bytes())?;
        let mut reader = BufReader::new(&stream);
        // No file is sent to what has not shown itself to be a game.
        let first = read_picture(&mut reader)?;
        self.game.lock().take(first);
        std::thread::scope(|scope| {
            let reading = scope.spawn(move || {
                while let Ok(picture) = read_picture(&mut reader) {
                    self.game.lock().take(picture);
                }
            });
            while !reading.is_finished() && self.game.lock().address == typed {
                let mut workspace = self.workspace();
                if *sent == Some(workspace.version) {
                    self.edited.wait_for(&mut workspace, REST / 5);
                }
                let drafts = || workspace.drafts().map(|(file, _)| file.clone()).collect();
                let (files, version) =
                    (sent.map_or_else(drafts, |it| workspace.changed_since(it)), workspace.version);
                let changes = workspace.changes(files);
                drop(workspace);
                if send(&stream, changes.read()).is_err() {
                    break;
                }
                *sent = Some(version);
            }
            stream.shutdown(Shutdown::Both)
        })
    }
}
