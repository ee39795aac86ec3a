//! The language server. It turns messages into messages, and leaves their transport to its caller.
//!
//! Each feature has a file, and works on the same analysis as the `check` command.

mod completion;
mod diagnostics;
mod document;
mod folder;
mod formatting;
mod framing;
mod hover;
mod lens;
mod line;
mod manual;
mod navigation;
mod outline;
mod picture;
mod positions;
mod quick_fix;
mod rename;
mod semantic_tokens;
mod signature;
mod workspace;

use gen_lsp_types::{DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

pub(crate) use folder::games_files_in;
pub(crate) use framing::read_message;
pub(crate) use workspace::{SHIPPED_SCHEME, path_of, uri_for};

use crate::engine::catalog::Confinement;
use workspace::Workspace;

/// The result of a request, or the reason for refusing it, which the editor shows.
type Reply = Result<Json, String>;

#[derive(Default)]
pub(crate) struct Server {
    workspace: Workspace,
    /// Whether the editor can be asked to watch files.
    can_watch: bool,
    is_shut_down: bool,
    has_exited: bool,
}

impl Server {
    /// A server that reads no file outside a folder, whatever it is asked.
    pub fn confined(confinement: Confinement) -> Server {
        let mut server = Server::default();
        server.workspace.confinement = Some(confinement);
        server
    }

    /// Gives what must be sent at once. Diagnostics wait for [`Server::publish_diagnostics`].
    pub fn handle(&mut self, message: Message) -> Vec<Message> {
        match message {
            Message::Request(Request { id, method, params }) => {
                let response = match self.answer(&method, params) {
                    Ok(Ok(result)) => Response::new_ok(id, result),
                    Ok(Err(reason)) => Response::new_err(id, ErrorCode::RequestFailed as i32, reason),
                    Err((code, reason)) => Response::new_err(id, code as i32, reason),
                };
                self.workspace.outbox.push(response.into());
            }
            // The protocol has no way to refuse a notification.
            Message::Notification(Notification { method, params }) => _ = self.take_note(&method, params),
            Message::Response(_) => {}
        }
        std::mem::take(&mut self.workspace.outbox)
    }

    /// Checks every file that has changed, or whose parents have, and whatever was put off during typing.
    pub fn publish_diagnostics(&mut self) -> Vec<Message> {
        self.workspace.is_typing = false;
        let options = self.workspace.options();
        self.workspace.documents.iter_mut().for_each(|document| document.finish_analysis(&options));
        diagnostics::publish(&mut self.workspace)
    }

    /// Like [`Server::publish_diagnostics`], but after a keystroke it leaves costly tests for that to check.
    pub fn publish_quick_diagnostics(&mut self) -> Vec<Message> {
        diagnostics::publish(&mut self.workspace)
    }

    /// Once the editor has said `exit`: whether it said `shutdown` first.
    pub fn exit(&self) -> Option<bool> {
        self.has_exited.then_some(self.is_shut_down)
    }

    fn answer(&mut self, method: &str, params: Json) -> Result<Reply, (ErrorCode, String)> {
        let workspace = &mut self.workspace;
        Ok(match method {
            _ if self.is_shut_down => {
                return Err((ErrorCode::InvalidRequest, "the server has been shut down".to_owned()));
            }
            "initialize" => Ok(self.initialize(&params)),
            "shutdown" => {
                self.is_shut_down = true;
                Ok(Json::Null)
            }
            "textDocument/codeAction" => quick_fix::code_actions(workspace, &read(params)?),
            "textDocument/codeLens" => lens::code_lenses(workspace, &read(params)?),
            "textDocument/completion" => completion::complete(workspace, &read(params)?),
            "textDocument/definition" => navigation::definition(workspace, &read(params)?),
            "textDocument/documentSymbol" => outline::symbols(workspace, &read(params)?),
            "textDocument/formatting" => formatting::format_document(workspace, &read(params)?),
            "textDocument/hover" => hover::hover(workspace, &read(params)?),
            "textDocument/prepareRename" => rename::prepare(workspace, &read(params)?),
            "textDocument/references" => navigation::references(workspace, &read(params)?),
            "textDocument/rename" => rename::rename(workspace, &read(params)?),
            "textDocument/semanticTokens/full" => semantic_tokens::all(workspace, &read(params)?),
            "textDocument/signatureHelp" => signature::help(workspace, &read(params)?),
            "workspace/executeCommand" => lens::execute(workspace, read(params)?),
            _ => return Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        })
    }

    fn take_note(&mut self, method: &str, params: Json) -> Result<(), (ErrorCode, String)> {
        match method {
            "initialized" if self.can_watch => self.workspace.outbox.push(watch_request().into()),
            "exit" => self.has_exited = true,
            "textDocument/didOpen" => {
                self.workspace.open(read::<DidOpenTextDocumentParams>(params)?.text_document)
            }
            "textDocument/didChange" => self.workspace.change(read::<DidChangeTextDocumentParams>(params)?),
            "textDocument/didClose" => {
                self.workspace.close(&read::<DidCloseTextDocumentParams>(params)?.text_document.uri)
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.workspace.forget_analyses(),
            _ => {}
        }
        Ok(())
    }

    fn initialize(&mut self, params: &Json) -> Json {
        let folders =
            params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        self.workspace.set_roots(folders.chain([&params["rootUri"]]).filter_map(Json::as_str));
        self.can_watch =
            params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
        json!({
            "serverInfo": {"name": "gridlaw", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": {"openClose": true, "change": 2, "save": true},
                "codeActionProvider": {"codeActionKinds": ["quickfix"]},
                "codeLensProvider": {},
                "completionProvider": {"triggerCharacters": [".", "("]},
                "definitionProvider": true,
                "documentFormattingProvider": true,
                "documentSymbolProvider": true,
                "executeCommandProvider": {"commands": [lens::RUN_TEST]},
                "hoverProvider": true,
                "referencesProvider": true,
                "renameProvider": {"prepareProvider": true},
                "semanticTokensProvider": {"legend": semantic_tokens::legend(), "full": true},
                "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
            },
        })
    }
}

fn read<T: DeserializeOwned>(params: Json) -> Result<T, (ErrorCode, String)> {
    serde_json::from_value(params).map_err(|cause| (ErrorCode::InvalidParams, cause.to_string()))
}

/// A parent or a map may be changed by another program.
fn watch_request() -> Request {
    let registration = json!({
        "id": "files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": {"watchers": [{"globPattern": "**/*.{rules,txt,map,xsb,csv}"}]},
    });
    Request::new(
        "watch".to_owned().into(),
        "client/registerCapability".to_owned(),
        json!({"registrations": [registration]}),
    )
}
