//! The studio: a page on which rules are edited, played and tuned, and the server behind it.
//!
//! The page's files are public. All else goes through one WebSocket, whose messages `page/types.d.ts` describes.

mod access;
mod assets;
mod balance;
mod drafts;
mod folder;
mod http;
mod listing;
mod opponents;
mod play;
mod protocol;
mod rules;
mod session;
mod socket;
mod test_runs;
mod tuning;
mod value_edit;
mod worker;

use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::base::diagnostic::{Code, Diagnostic, Error, Source};
use crate::engine::catalog::folder_of;
use access::Access;
use folder::Folder;
use http::Head;

pub(crate) struct Studio {
    listener: TcpListener,
    access: Access,
    folder: Folder,
    /// The URI of the file that the page opens first.
    opening: Option<String>,
    /// The socket of the latest page. A new page takes over from it, so that a file has only one unsaved text.
    latest_page: Mutex<Option<TcpStream>>,
    /// Held by a page's session. The next one waits for it, and so finds every draft written.
    in_session: Mutex<()>,
}

impl Studio {
    /// `game` is a shipped game's name or a path. Port 0 is any that is free.
    pub fn start(game: Option<&str>, port: u16) -> Result<Studio, Error> {
        let source = game.map(Source::of_game).transpose()?;
        let folder = Folder::new(source.as_ref().and_then(Source::path).map_or(Path::new("."), folder_of))?;
        let opening = source.as_ref().map(folder::uri_of);
        if let Some((uri, game)) = opening.as_ref().zip(game) {
            folder.read(uri).map_err(|refusal| refusal.during(&format!("cannot open `{game}`")))?;
        }
        let cannot_serve = |cause| {
            Diagnostic::new(Code::CannotServe, format!("cannot serve on port {port}: {cause}"))
                .with_help("choose another `--port`, or leave it out to get one that is free")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_serve)?;
        let access = Access::new(listener.local_addr().map_err(cannot_serve)?.port())?;
        Ok(Studio {
            listener,
            access,
            folder,
            opening,
            latest_page: Mutex::default(),
            in_session: Mutex::default(),
        })
    }

    /// The page's address, with the token.
    pub fn address(&self) -> String {
        self.access.address()
    }

    pub fn folder(&self) -> &Path {
        self.folder.confinement.folder()
    }

    /// Answers requests until the program is stopped.
    pub fn serve(&self) {
        thread::scope(|scope| {
            for stream in self.listener.incoming().flatten() {
                // If no thread can be had, this connection is dropped, and later ones may fare better.
                _ = thread::Builder::new().spawn_scoped(scope, move || self.answer(stream));
            }
        });
    }

    fn answer(&self, mut stream: TcpStream) -> std::io::Result<()> {
        let Some(head) = Head::read(&mut stream) else { return http::refuse(stream, "400 Bad Request") };
        let asset = assets::find(head.path());
        if !self.access.allows(&head, asset.is_some()) {
            return http::refuse(stream, "403 Forbidden");
        }
        match (asset, head.header("Sec-WebSocket-Key")) {
            _ if head.method != "GET" => http::refuse(stream, "405 Method Not Allowed"),
            (Some(asset), _) => http::send(stream, "200 OK", asset.media_type, &asset.text),
            (None, Some(key)) if head.path() == "/socket" => self.talk_to_page(stream, key),
            (None, _) => http::refuse(stream, "404 Not Found"),
        }
    }

    fn talk_to_page(&self, stream: TcpStream, key: &str) -> std::io::Result<()> {
        let own = stream.try_clone()?;
        let earlier = self.latest_page.lock().unwrap_or_else(PoisonError::into_inner).replace(own);
        if let Some(earlier) = earlier {
            _ = earlier.shutdown(Shutdown::Read);
        }
        let _session = self.in_session.lock().unwrap_or_else(PoisonError::into_inner);
        let (inbox, outbox) = socket::accept(stream, key)?;
        session::run(&self.folder, self.opening.as_deref(), inbox, outbox);
        Ok(())
    }
}
