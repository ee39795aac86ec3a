//! Runs the selected file's tests after each edit. They run as they are written, whatever values are being tried.

use serde_json::json;

use super::folder::uri_of;
use super::rules::{FileWatch, Project, first};
use super::socket::Outbox;
use super::worker::Worker;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::engine::Backend;
use crate::engine::script::{Playthrough, Script};

pub(super) fn worker(outbox: Outbox, watch: FileWatch) -> Worker<Project> {
    Worker::for_newest(move |project: Project, cancellation| {
        let uri = uri_of(&project.source);
        let options = project.options.backend(Backend::Reference);
        let Ok(tests) = watch.record(|| Script::tests_in(&project.source, &options)) else {
            return outbox.event("tests", json!({"uri": uri, "results": null}));
        };
        let mut results = Vec::new();
        for (title, script) in tests {
            let played = script.watch_until(cancellation, |_| {});
            if cancellation.is_cancelled() {
                return;
            }
            results
                .push(json!({"title": title, "failure": failure(&played).map(|failure| failure.to_json())}));
        }
        outbox.event("tests", json!({"uri": uri, "results": results}));
    })
}

pub(super) fn failure(played: &Result<Playthrough, Error>) -> Option<Diagnostic> {
    match played {
        Ok(played) => played.warnings().iter().find(|found| !found.is_warning()).cloned(),
        Err(error) => Some(first(error)),
    }
}
