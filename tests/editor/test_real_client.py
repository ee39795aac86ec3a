"""Drives each feature of the language server with a real client.

The file has CRLF line ends, an emoji before the positions, and a blank in its path.
`GRIDLAW` is the path of the program.
"""

import asyncio
import os

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.workspace import TextDocument
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

GRIDLAW = os.environ["GRIDLAW"]

PARENT = """game "Parent" extends battle
// The damage of a kick.
param kick = 7
action Kick {
  priority attack
  foe.hp -= kick
}
""".replace("\n", "\r\n")

VARIANT = """game "Variant" extends "parent file.rules"
test "😀 kicks" { expect min(kick, 9) == 7 }
test "😀 fails" { expect kick == 8 }
""".replace("\n", "\r\n")

pytestmark = pytest.mark.asyncio


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "my games"
    root.mkdir()
    (root / "parent file.rules").write_bytes(PARENT.encode())
    (root / "variant.rules").write_bytes(VARIANT.encode())
    return root


@pytest_lsp.fixture(
    params=["neovim", "visual-studio-code"], config=ClientServerConfig(server_command=[GRIDLAW, "lsp"])
)
async def client(request, lsp_client: LanguageClient, folder):
    lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda _: None)
    capabilities = client_capabilities(request.param)
    await lsp_client.initialize_session(types.InitializeParams(capabilities, root_uri=folder.as_uri()))
    yield
    await lsp_client.shutdown_session()


async def open_variant(client, folder, text=VARIANT):
    uri = (folder / "variant.rules").as_uri()
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "gridlaw", 1, text)))
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    return types.TextDocumentIdentifier(uri)


def before(word, text=VARIANT):
    *lines, last = text[: text.index(word)].split("\r\n")
    return types.Position(len(lines), len(last.encode("utf-16-le")) // 2)


def edited(text, edits):
    document = TextDocument("file:///edited", text)
    for edit in reversed(edits):
        document.apply_change(types.TextDocumentContentChangePartial(edit.range, edit.new_text))
    return document.source


async def test_a_typo_is_reported_as_it_is_typed_and_can_be_fixed(client, folder):
    file = await open_variant(client, folder)
    assert not client.diagnostics[file.uri]

    typed = types.TextEdit(types.Range(before(", 9"), before(", 9")), "k")
    change = types.TextDocumentContentChangePartial(typed.range, typed.new_text)
    client.text_document_did_change(
        types.DidChangeTextDocumentParams(types.VersionedTextDocumentIdentifier(2, file.uri), [change])
    )
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    (error,) = client.diagnostics[file.uri]
    assert (error.code, error.range.start) == ("unknown-name", before("kick,"))

    params = types.CodeActionParams(file, error.range, types.CodeActionContext([error]))
    (fix,) = await client.text_document_code_action_async(params)
    assert edited(edited(VARIANT, [typed]), fix.edit.changes[file.uri]) == VARIANT


async def test_hover_definition_and_references(client, folder):
    file = await open_variant(client, folder)
    hover = await client.text_document_hover_async(types.HoverParams(file, before("kick,")))
    assert "The damage of a kick" in hover.contents.value
    assert hover.range == types.Range(before("kick,"), before(", 9"))

    (declared,) = await client.text_document_definition_async(types.DefinitionParams(file, before("kick,")))
    assert declared.uri == (folder / "parent file.rules").as_uri()
    assert declared.range.start == before("kick =", PARENT)

    params = types.ReferenceParams(types.ReferenceContext(False), file, before("kick,"))
    assert len(await client.text_document_references_async(params)) == 3


async def test_completion_and_signature_help(client, folder):
    file = await open_variant(client, folder)
    items = await client.text_document_completion_async(types.CompletionParams(file, before("kick,")))
    block = next(item for item in items if item.label == "block")
    assert edited(VARIANT, [block.text_edit]) == VARIANT.replace("kick,", "block,")

    found = await client.text_document_signature_help_async(types.SignatureHelpParams(file, before("9)")))
    assert (found.signatures[0].label, found.active_parameter) == ("min(a, b, …)", 1)


async def test_rename_leaves_a_folder_whose_tests_pass(client, folder):
    text = VARIANT.replace("== 8", "== 7")
    file = await open_variant(client, folder, text)
    await client.text_document_prepare_rename_async(types.PrepareRenameParams(file, before("kick,")))
    edit = await client.text_document_rename_async(types.RenameParams(file, before("kick,"), "punt"))
    for name, old in [("variant.rules", text), ("parent file.rules", PARENT)]:
        path = folder / name
        path.write_bytes(edited(old, edit.changes[path.as_uri()]).encode())
    assert b"foe.hp -= punt\r\n" in (folder / "parent file.rules").read_bytes()
    tests = await asyncio.create_subprocess_exec(GRIDLAW, "test", folder / "variant.rules")
    assert await tests.wait() == 0

    with pytest.raises(Exception, match="would clash"):
        await client.text_document_rename_async(types.RenameParams(file, before("kick,"), "block"))


async def test_outline_and_colours(client, folder):
    file = await open_variant(client, folder)
    symbols = await client.text_document_document_symbol_async(types.DocumentSymbolParams(file))
    assert [symbol.name for symbol in symbols] == ["Variant", "😀 kicks", "😀 fails"]

    data = (await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(file))).data
    line, character, types_at = 0, 0, {}
    for lines, characters, _, kind, _ in zip(*[iter(data)] * 5):
        line, character = line + lines, characters + (0 if lines else character)
        types_at[line, character] = kind
    keyword, function, param = (types_at[at.line, at.character] for at in map(before, ["expect", "min", "kick,"]))
    assert keyword == types_at[0, 0] and len({keyword, function, param}) == 3


async def test_formatting(client, folder):
    untidy = VARIANT.replace("kick, 9", "kick ,9")
    file = await open_variant(client, folder, untidy)
    params = types.DocumentFormattingParams(file, types.FormattingOptions(2, True))
    assert edited(untidy, await client.text_document_formatting_async(params)) == VARIANT


async def test_a_lens_runs_its_test(client, folder):
    file = await open_variant(client, folder)
    lenses = await client.text_document_code_lens_async(types.CodeLensParams(file))
    assert [lens.range.start.line for lens in lenses] == [1, 2]
    for lens in lenses:
        await client.workspace_execute_command_async(
            types.ExecuteCommandParams(lens.command.command, lens.command.arguments)
        )
    passes, fails = (shown.message for shown in client.messages)
    assert "passes" in passes and "`kick` is 7" in fails
