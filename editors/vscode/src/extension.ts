// Starts `voxel-workshop lsp` for RON files, and again whenever the program's path changes.

import * as vscode from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";
import { findProgram } from "./program";

const SERVER_PATH = "voxelWorkshop.serverPath";
const OPEN_SETTING = "Open the setting";
const TRY_AGAIN = "Try again";

let client: LanguageClient | undefined;
/** Restarts take turns, so that two servers never run at once. */
let lastRestart: Promise<void> = Promise.resolve();
let log: vscode.LogOutputChannel;

export function activate(context: vscode.ExtensionContext): void {
  log = vscode.window.createOutputChannel("Voxel Workshop", { log: true });
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("voxelWorkshop.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SERVER_PATH)) {
        restart();
      }
    }),
  );
  restart();
}

export async function deactivate(): Promise<void> {
  await lastRestart;
  await stop();
}

function restart(): void {
  lastRestart = lastRestart
    .then(stop)
    .then(start)
    .catch((error: unknown) => void report(`The language server did not start: ${error}`));
}

async function stop(): Promise<void> {
  const old = client;
  client = undefined;
  if (old?.isRunning()) {
    await old.dispose();
  }
}

async function start(): Promise<void> {
  const configured = vscode.workspace.getConfiguration().get<string>(SERVER_PATH, "").trim();
  const search = await findProgram(configured);
  if ("problem" in search) {
    void report(search.problem);
    return;
  }
  const options: LanguageClientOptions = {
    documentSelector: [
      { scheme: "file", language: "ron" },
      { scheme: "file", pattern: "**/*.ron" },
      // A rename changes it too, and the server must see that before it is saved.
      { scheme: "file", pattern: "**/ids.lock" },
    ],
    initializationOptions: { suggestCommand: "editor.action.triggerSuggest" },
    outputChannel: log,
  };
  client = new LanguageClient("voxelWorkshop", "Voxel Workshop", { command: search.command, args: ["lsp"] }, options);
  await client.start();
}

async function report(problem: string): Promise<void> {
  log.error(problem);
  const message = `Catalog files are not being checked. ${problem}`;
  const choice = await vscode.window.showErrorMessage(message, OPEN_SETTING, TRY_AGAIN);
  if (choice === OPEN_SETTING) {
    await vscode.commands.executeCommand("workbench.action.openSettings", SERVER_PATH);
  } else if (choice === TRY_AGAIN) {
    restart();
  }
}
