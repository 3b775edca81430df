/** The programs under test: `$KINGRACE`, and the static sites in `$SITE` and `$POCKET_SITE`. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";

/** @typedef {{ url: string, stop: () => Promise<void> }} Host */

/** @param {string} name */
function setting(name) {
  const path = process.env[name];
  if (!path) throw new Error(`set ${name}, as .ci/checks/browser does`);
  return resolve(path);
}

/**
 * Starts a server that prints its address in its first line.
 * @param {string} program
 * @param {string[]} args
 * @returns {Promise<Host>}
 */
async function start(program, args) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "ignore"] });
  const exit = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exit;
  };
  for await (const line of createInterface(child.stdout)) {
    return { url: /http:[^\s)]+/.exec(line)?.[0] ?? "", stop };
  }
  throw new Error(`${program} printed no address`);
}

/**
 * @param {string} port
 * @param {string[]} options
 */
export const startServerAt = (port, ...options) =>
  start(setting("KINGRACE"), ["play", "--no-open", "--port", port, ...options]);

/** @param {string[]} options */
export const startServer = (...options) => startServerAt("0", ...options);

/** @param {string} path */
export const startWatcher = (path) =>
  start(setting("KINGRACE"), ["watch", path, "--no-open", "--port", "0"]);

/** @param {string[]} args */
export const startRun = (...args) => spawn(setting("KINGRACE"), args, { stdio: "ignore" });

/** Serves the folder above the site, which puts the site under a sub-path. */
export async function startSite(variable = "SITE") {
  const site = setting(variable);
  const place = ["0", "--bind", "127.0.0.1", "--directory", dirname(site)];
  const host = await start("python3", ["-u", "-m", "http.server", ...place]);
  return { ...host, url: `${host.url}${basename(site)}/` };
}

/** A new folder, which lasts as long as the file's tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "kingrace-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** @param {string[]} args */
export const kingrace = (...args) =>
  JSON.parse(execFileSync(setting("KINGRACE"), [...args, "--json"], { stdio: "pipe" }).toString());

/**
 * The move of a level in the native program.
 * @param {Host} server
 * @param {{ variant: string, moves: string[] }} line
 * @param {string} level
 * @param {number} seed
 * @returns {Promise<string | undefined>} None once the game is over.
 */
export async function nativeMove(server, { variant, moves }, level, seed) {
  const response = await fetch(new URL("api", server.url), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ask: "move", line: { variant, moves }, level, seed }),
  });
  return (await response.json()).uci;
}
