//! The lens above each test, and the command that runs it.

use gen_lsp_types::{CodeLensParams, ExecuteCommandParams, MessageType, Uri};
use serde_json::{Value as Json, json};

use super::Reply;
use super::workspace::Workspace;
use crate::base::diagnostic::wording::quoted;
use crate::engine::catalog::is_script;
use crate::engine::script::{Script, TestResult};

/// Its arguments are the file's URI, and the test's number in the file, from 0. A script is one test.
pub(super) const RUN_TEST: &str = "gridlaw.runTest";

pub(super) fn code_lenses(workspace: &Workspace, params: &CodeLensParams) -> Reply {
    let document = workspace.document(&params.text_document.uri)?;
    let lens = |number: usize, start: usize, title: &str| {
        json!({
            "range": document.lines.range(start..start),
            "command": {"title": title, "command": RUN_TEST, "arguments": [document.uri, number]},
        })
    };
    if is_script(&document.source) {
        return Ok(json!([lens(0, 0, "Run script")]));
    }
    let tests = document.analysis(&workspace.options()).rulebook().into_iter().flat_map(|book| &book.tests);
    Ok(tests
        .enumerate()
        .map(|(number, test)| lens(number, test.span.original_range().start, "Run test"))
        .collect())
}

pub(super) fn execute(workspace: &mut Workspace, params: ExecuteCommandParams) -> Reply {
    if params.command != RUN_TEST {
        return Err(format!("there is no command {}", quoted(&params.command)));
    }
    let (uri, number): (Uri, usize) = serde_json::from_value(Json::from(params.arguments))
        .map_err(|_| format!("`{RUN_TEST}` takes a URI and a test's number"))?;
    let tests = Script::tests_in(&workspace.document(&uri)?.source, &workspace.options());
    let tests = tests.map_err(|_| "the file has errors, so its tests cannot be run")?;
    let (title, script) = tests.into_iter().nth(number).ok_or("the file has no such test")?;
    let result = TestResult::of(title, &script);
    let (title, passed) = (quoted(&result.title), result.passed());
    let (kind, message) = match result.diagnostics.iter().find(|found| !found.is_warning()) {
        Some(error) => (MessageType::Error, format!("{title} fails: {}", error.message())),
        None => (MessageType::Info, format!("{title} passes")),
    };
    workspace.notify("window/showMessage", json!({"type": kind, "message": message}));
    if let Some(index) = workspace.index_of(&uri) {
        let document = &mut workspace.documents[index];
        (document.test_findings, document.is_published) = (result.diagnostics, false);
    }
    Ok(json!({"passed": passed}))
}
