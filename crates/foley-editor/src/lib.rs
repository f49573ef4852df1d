#![doc = include_str!("../README.md")]

mod audition;
mod files;
mod http;
mod library;
mod packs;
mod routes;
mod traces;

use std::{
    net::{Ipv4Addr, TcpListener, TcpStream},
    path::Path,
    sync::Arc,
    time::Duration,
};

use foley::{Problem, Problems};

use http::{Reply, Request};
use routes::Routes;

/// A browser opens six. More are closed at once.
const MOST_CONNECTIONS: usize = 64;

/// An editor for one project, listening on the loopback address.
pub struct Editor {
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    port: u16,
    token: String,
    routes: Routes,
}

impl Editor {
    /// Opens the project in `folder`, and listens on `port`; with 0, on any that is free.
    pub fn bind(folder: impl AsRef<Path>, port: u16) -> Result<Self, Problems> {
        let routes = Routes::open(folder.as_ref())?;
        let listen = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            let mut secret = [0; 16];
            getrandom::fill(&mut secret)
                .map_err(|error| std::io::Error::other(error.to_string()))?;
            let (port, token) =
                (listener.local_addr()?.port(), format!("{:032x}", u128::from_le_bytes(secret)));
            Ok(Self { listener, site: Arc::new(Site { port, token, routes }) })
        };
        listen().map_err(|error: std::io::Error| {
            Problem::error("", format!("cannot listen on port {port}: {error}")).into()
        })
    }

    /// The page's address. It holds this run's token, without which nothing is served.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.site.port, self.site.token)
    }

    /// Serves until the program ends.
    pub fn serve(self) -> ! {
        loop {
            match self.listener.accept() {
                Ok((stream, _)) if Arc::strong_count(&self.site) <= MOST_CONNECTIONS => {
                    let site = self.site.clone();
                    let _ = std::thread::Builder::new().spawn(move || site.talk(stream));
                }
                Ok(_) => {}
                Err(_) => std::thread::sleep(Duration::from_millis(100)),
            }
        }
    }
}

impl Site {
    fn talk(&self, mut stream: TcpStream) {
        let reply = Request::read(&mut stream).and_then(|mut request| {
            let route = self.admit(&request)?;
            let body = request.body(&mut stream, routes::most_bytes(&route))?;
            self.routes.answer(&request, &route, &body)
        });
        let _ = reply.unwrap_or_else(Reply::from).send(stream);
    }

    /// The path after the token. Checking the host stops a page elsewhere whose name resolves to this machine.
    fn admit(&self, request: &Request) -> Result<String, http::Refused> {
        let is_own = |host: &str| {
            ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port))
        };
        let host = request.header("host").filter(|host| is_own(host));
        let is_same_origin =
            request.header("origin").is_none_or(|origin| origin.strip_prefix("http://") == host);
        let (token, route) =
            request.path.get(1..).and_then(|path| path.split_once('/')).unwrap_or_default();
        // Every byte is compared, so that timing tells nothing.
        let difference = token.bytes().zip(self.token.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b));
        if host.is_none() || !is_same_origin || token.len() != self.token.len() || difference != 0 {
            return Err(http::Refused::new(403, "open the address that `foley edit` printed"));
        }
        Ok(route.to_owned())
    }
}
