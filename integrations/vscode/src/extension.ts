// Starts `gridlaw lsp`. Every feature but the grammar's colours comes from that server.

import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const PATH_SETTING = "gridlaw.path";

let client: LanguageClient | undefined;
/** Starts and stops take turns, because two clients at once would register the server's commands twice. */
let latestChange = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  const restart = () => {
    latestChange = latestChange.then(stop).then(start);
    return latestChange;
  };
  context.subscriptions.push(
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(PATH_SETTING) && restart()),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return latestChange.then(stop);
}

async function start(): Promise<void> {
  const command = workspace.getConfiguration().get<string>(PATH_SETTING) || "gridlaw";
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "gridlaw" }));
  // Standard input and output are the default. Naming that transport would add a `--stdio` flag.
  client = new LanguageClient("gridlaw", "gridlaw", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    void offerSetting(command);
  }
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  // A server that has failed cannot be stopped, and the client has logged why.
  await stopping?.dispose().catch(() => {});
}

async function offerSetting(command: string): Promise<void> {
  const message = `Could not start "${command} lsp". Install gridlaw, or set ${PATH_SETTING} to its path.`;
  if (await window.showErrorMessage(message, "Open settings")) {
    await commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}
