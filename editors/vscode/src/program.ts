// Finds the `voxel-workshop` program, or says why it cannot be used.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const PROGRAM = "voxel-workshop";
const PATIENCE_MS = 10_000;

export type Search = { command: string } | { problem: string };

type Trial = "serves" | "is missing" | "cannot serve";

/** `configured` is the user's setting, which is empty if there is none. */
export async function findProgram(configured: string): Promise<Search> {
  for (const command of candidates(configured)) {
    const trial = await tryOut(command);
    if (trial === "serves") {
      return { command };
    }
    if (trial === "cannot serve") {
      return { problem: `${command} cannot be run, or is too old to have a language server.` };
    }
  }
  if (configured !== "") {
    return { problem: `There is no program at ${configured}, where the setting voxelWorkshop.serverPath points.` };
  }
  return { problem: `The ${PROGRAM} program was not found. Install it, or give its path in the settings.` };
}

function candidates(configured: string): string[] {
  if (configured !== "") {
    return [configured.replace(/^~(?=[/\\])/, () => homedir())];
  }
  // An editor that is started from the desktop often lacks the PATH of the user's shell.
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  return [PROGRAM, join(cargoHome, "bin", PROGRAM), ...placesOfDownload()];
}

/** Where docs/installing.md says to put the program. */
function placesOfDownload(): string[] {
  switch (process.platform) {
    case "win32":
      return [join(homedir(), "Voxel Workshop", PROGRAM)];
    case "darwin":
      return [join("/Applications/Voxel Workshop.app/Contents/MacOS", PROGRAM)];
    default:
      return [join(homedir(), ".local", "bin", PROGRAM)];
  }
}

async function tryOut(command: string): Promise<Trial> {
  try {
    await promisify(execFile)(command, ["help", "lsp"], { timeout: PATIENCE_MS, windowsHide: true });
    return "serves";
  } catch (error) {
    const isMissing = error instanceof Error && "code" in error && error.code === "ENOENT";
    return isMissing ? "is missing" : "cannot serve";
  }
}
