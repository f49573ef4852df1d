//! As much HTTP as one page needs: one request on each connection, with limits on its size and time.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, TcpStream},
    time::{Duration, Instant},
};

use foley::Problems;
use serde_json::{Value, json};

const MOST_HEAD_BYTES: usize = 32 << 10;
const PATIENCE: Duration = Duration::from_secs(20);
const POLICY: &str = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) struct Refused {
    status: u16,
    message: String,
}

impl Refused {
    pub fn new(status: u16, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }
}

impl std::fmt::Display for Refused {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.message)
    }
}

impl From<Problems> for Refused {
    fn from(problems: Problems) -> Self {
        Self::new(422, problems)
    }
}

impl From<foley::Error> for Refused {
    fn from(error: foley::Error) -> Self {
        Self::new(422, error)
    }
}

pub(crate) struct Request {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
    /// What came with the head.
    early: Vec<u8>,
    deadline: Instant,
}

/// Adds what comes next to `bytes`.
fn read_more(
    stream: &mut TcpStream,
    bytes: &mut Vec<u8>,
    deadline: Instant,
) -> Result<(), Refused> {
    let mut buffer = [0; 1 << 14];
    let waited = stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())));
    let count = waited.and_then(|()| stream.read(&mut buffer)).ok().filter(|count| *count > 0);
    bytes.extend(
        &buffer[..count.ok_or_else(|| Refused::new(408, "the request did not arrive whole"))?],
    );
    Ok(())
}

impl Request {
    pub fn read(stream: &mut TcpStream) -> Result<Self, Refused> {
        let (mut bytes, deadline) = (Vec::new(), Instant::now() + PATIENCE);
        while bytes.len() <= MOST_HEAD_BYTES {
            read_more(stream, &mut bytes, deadline)?;
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut head = httparse::Request::new(&mut headers);
            if let httparse::Status::Complete(length) =
                head.parse(&bytes).map_err(|error| Refused::new(400, error))?
            {
                let pair = |it: &httparse::Header<'_>| {
                    (it.name.to_lowercase(), String::from_utf8_lossy(it.value).into_owned())
                };
                return Ok(Self {
                    method: head.method.unwrap_or_default().to_owned(),
                    path: head.path.unwrap_or_default().to_owned(),
                    headers: head.headers.iter().map(pair).collect(),
                    early: bytes[length..].to_vec(),
                    deadline,
                });
            }
        }
        Err(Refused::new(431, "the request's head is too large"))
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn body(&mut self, stream: &mut TcpStream, most: usize) -> Result<Vec<u8>, Refused> {
        let length = self.header("content-length").map_or(Ok(0), str::parse::<usize>).ok();
        let length = length.filter(|_| self.header("transfer-encoding").is_none());
        let length =
            length.ok_or_else(|| Refused::new(411, "a request has to state its length"))?;
        if length > most {
            return Err(Refused::new(
                413,
                format!("past this request's limit of {} MiB", most >> 20),
            ));
        }
        let mut body = std::mem::take(&mut self.early);
        while body.len() < length {
            read_more(stream, &mut body, self.deadline)?;
        }
        body.truncate(length);
        Ok(body)
    }
}

pub(crate) struct Reply {
    status: u16,
    kind: &'static str,
    body: Vec<u8>,
    /// Where to go instead.
    location: Option<String>,
}

impl Reply {
    pub fn new(kind: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, kind, body: body.into(), location: None }
    }

    pub fn redirect(location: String) -> Self {
        Self { status: 307, location: Some(location), ..Self::new("text/plain", "") }
    }

    /// The answer to a `HEAD` states its body's length, and leaves that body out.
    pub fn send(self, mut stream: TcpStream, method: &str) -> io::Result<()> {
        let Self { status, kind, body, location } = self;
        let location = location.map(|it| format!("Location: {it}\r\n")).unwrap_or_default();
        let head = format!(
            "HTTP/1.1 {status} \r\n{location}Content-Type: {kind}\r\nContent-Length: {}\r\nContent-Security-Policy: {POLICY}\r\n\
             X-Content-Type-Options: nosniff\r\nReferrer-Policy: same-origin\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n",
            body.len()
        );
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.set_nodelay(true)?;
        stream
            .write_all(&[head.as_bytes(), if method == "HEAD" { &[] } else { &body }].concat())?;
        // Closing with a refused body unread would reset the connection before the reply is seen.
        stream.shutdown(Shutdown::Write)?;
        let deadline = Instant::now() + Duration::from_secs(1);
        while read_more(&mut stream, &mut Vec::new(), deadline).is_ok() {}
        Ok(())
    }
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self::new("application/json", value.to_string())
    }
}

impl From<Refused> for Reply {
    fn from(Refused { status, message }: Refused) -> Self {
        Self { status, ..json!({ "error": message }).into() }
    }
}
