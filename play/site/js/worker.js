/** Runs the request handler as WebAssembly. A `null` answer says that it has failed. */

/**
 * @typedef {object} Engine The exports of `src/wasm.rs`.
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} request_buffer
 * @property {() => number} offer
 * @property {() => number} answer
 * @property {() => number} response_address
 * @property {() => number} response_length
 */

/** @param {string} name A file of the site. */
async function download(name) {
  return (await fetch(new URL(`../${name}`, import.meta.url))).arrayBuffer();
}

/**
 * @param {Engine} engine
 * @param {Uint8Array} bytes
 */
function write(engine, bytes) {
  // Any call may grow the memory and detach its buffer, so each view is made after the call.
  const address = engine.request_buffer(bytes.length);
  new Uint8Array(engine.memory.buffer, address, bytes.length).set(bytes);
}

/** @returns {Promise<Engine>} */
async function load() {
  const [code, offer] = await Promise.all(["engine.wasm", "offer.json"].map(download));
  // Not instantiateStreaming, which needs the host to know the media type of .wasm.
  const { instance } = await WebAssembly.instantiate(code);
  const engine = /** @type {Engine} */ (/** @type {unknown} */ (instance.exports));
  write(engine, new Uint8Array(offer));
  if (!engine.offer()) throw new Error("offer.json is damaged");
  return engine;
}

/**
 * @param {Engine} engine
 * @param {string} request
 */
function call(engine, request) {
  write(engine, new TextEncoder().encode(request));
  const status = engine.answer();
  const [start, length] = [engine.response_address(), engine.response_length()];
  const body = new TextDecoder().decode(new Uint8Array(engine.memory.buffer, start, length));
  return { status, body };
}

const loading = load();

onmessage = async ({ data }) => {
  try {
    postMessage(call(await loading, data));
  } catch {
    postMessage(null);
  }
};
