/** Firefox and WebKit, through their own WebDriver servers. Playwright can touch neither. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

import { firstOnPath } from "./browsers.js";

/** @import { Screen } from "./phone.js" */

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
async function run(program, args, env) {
  const options = { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "ignore"] };
  const child = spawn(program, args, options);
  await once(child, "spawn");
  const exit = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exit;
  };
  return { child, stop };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/**
 * @param {string} url
 * @param {object} [body]
 * @param {string} [method]
 */
async function command(url, body, method = "POST") {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** Runs in the page. Neither browser's window gets as small as a phone, but a frame does. */
function showInFrame(url, done) {
  const frame = Object.assign(document.createElement("iframe"), { src: url, onload: () => done() });
  frame.style = "position: fixed; inset: 0; border: 0; width: 360px; height: 640px";
  document.body.replaceChildren(frame);
}

/** Runs in the frame. */
function resizeFrame({ width, height }) {
  Object.assign(frameElement.style, { width: `${width}px`, height: `${height}px` });
  return frameElement.offsetWidth;
}

/** @param {number[][]} path */
function fingerAlong(path) {
  const [first, ...rest] = path.map(([x, y]) => ({ type: "pointerMove", x, y, duration: 0 }));
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  const actions = [first, down, ...rest, up];
  return { type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions };
}

/**
 * @param {string} program
 * @param {object} capabilities
 * @param {Record<string, string>} [env]
 * @returns {Promise<Screen>}
 */
async function drive(program, capabilities, env) {
  const port = await freePort();
  const { child, stop } = await run(program, [`--port=${port}`], env);
  child.stdout.resume();
  const root = `http://127.0.0.1:${port}`;
  while (child.exitCode === null && !(await fetch(`${root}/status`).catch(() => null))) {
    await pause(50);
  }
  const wish = { capabilities: { alwaysMatch: capabilities } };
  const { sessionId } = await command(`${root}/session`, wish).catch(async (error) => {
    await stop();
    throw error;
  });
  const session = `${root}/session/${sessionId}`;
  const send = (path, body) => command(`${session}/${path}`, body);
  const evaluate = (script, argument = null) =>
    send("execute/sync", { script: `return (${script})(arguments[0])`, args: [argument] });
  await send("window/rect", { width: 800, height: 900 });
  return {
    evaluate,
    async goto(url) {
      await send("url", { url: new URL("/", url).href });
      await send("execute/async", { script: `(${showInFrame})(...arguments)`, args: [url] });
      await send("frame", { id: 0 });
    },
    setViewportSize: (size) => evaluate(resizeFrame, size),
    touch: (path) => send("actions", { actions: [fingerAlong(path)] }),
    close: () => command(session, undefined, "DELETE").finally(stop),
  };
}

/** Starts `$FIREFOX`, or else the one on the PATH. */
export function startFirefox() {
  const binary = process.env.FIREFOX ?? firstOnPath("firefox-esr", "firefox");
  const prefs = { "ui.prefersReducedMotion": 1, "dom.w3c_touch_events.enabled": 1 };
  return drive("geckodriver", { "moz:firefoxOptions": { binary, prefs, args: ["-headless"] } });
}

/** Starts WebKitGTK, on a display of its own since it has no headless mode. */
export async function startWebKit() {
  const xvfb = await run("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"]);
  try {
    const [number] = await once(xvfb.child.stdout, "data");
    // Without a GPU, compositing costs more than all the rest.
    const env = { DISPLAY: `:${parseInt(number)}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    const screen = await drive("WebKitWebDriver", {}, env);
    return { ...screen, close: () => screen.close().finally(xvfb.stop) };
  } catch (error) {
    await xvfb.stop();
    throw error;
  }
}
