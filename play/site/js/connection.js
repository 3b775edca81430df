/** Reaches the engine in a Web Worker, so that the page stays responsive while it thinks. */

/** @typedef {{ status: number, body: string }} Answer */

/** @type {Worker | null} */
let worker = null;

/**
 * The worker answers in order, so the oldest request owns the next answer.
 * @type {{ resolve: (answer: Answer) => void, reject: (error: Error) => void }[]}
 */
const waiting = [];

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const fail = () => {
    // The next request starts afresh.
    started.terminate();
    worker = null;
    for (const { reject } of waiting.splice(0)) reject(new Error("the engine did not load"));
  };
  started.onerror = fail;
  started.onmessage = ({ data }) => (data ? waiting.shift()?.resolve(data) : fail());
  return started;
}

/**
 * @param {string} request
 * @returns {Promise<Answer>}
 */
export function send(request) {
  return new Promise((resolve, reject) => {
    waiting.push({ resolve, reject });
    worker ??= start();
    worker.postMessage(request);
  });
}
