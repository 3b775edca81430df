/** Reaches the engine in Web Workers, so that the page stays responsive while it thinks. */

/**
 * A level may think for long, and an Undo or a new game must not wait for that. So a request that
 * finds no worker idle starts another.
 * @type {Worker[]}
 */
const idle = [];

/**
 * @param {string} request
 * @returns {Promise<{ status: number, body: string }>}
 */
export function send(request) {
  const worker =
    idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    const fail = () => {
      worker.terminate();
      reject(new Error("the engine did not load"));
    };
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if (!data) return fail();
      idle.push(worker);
      resolve(data);
    };
    worker.postMessage(request);
  });
}
