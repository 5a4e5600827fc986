// Starts the tool and a browser. `CARGO_FSM` and `CHROMIUM` name their programs.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] });
}

/** Gives the process, whose standard input and output are the game's too, its further lines, and the page's address. */
export async function inspect(words, options) {
  const stdio = ["pipe", "pipe", "inherit"];
  const tool = spawn(process.env.CARGO_FSM, ["fsm", "inspect", "--no-open", ...words], { stdio, ...options });
  const lines = createInterface(tool.stdout);
  const [line] = await once(lines, "line");
  return { tool, lines, address: /http\S+/.exec(line)[0] };
}
