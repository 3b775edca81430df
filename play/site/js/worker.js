/** Runs the request handler as WebAssembly. A `null` answer says that it has failed. */

/**
 * @typedef {object} Engine The exports of `src/wasm.rs`.
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} request_buffer
 * @property {() => number} answer
 * @property {() => number} response_address
 * @property {() => number} response_length
 */

/** @returns {Promise<Engine>} */
async function load() {
  // Not instantiateStreaming, which needs the host to know the media type of .wasm.
  const response = await fetch(new URL("../engine.wasm", import.meta.url));
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer());
  return /** @type {Engine} */ (/** @type {unknown} */ (instance.exports));
}

/**
 * @param {Engine} engine
 * @param {string} request
 */
function call(engine, request) {
  // Any call may grow the memory and detach its buffer, so each view is made after the call.
  const bytes = new TextEncoder().encode(request);
  const address = engine.request_buffer(bytes.length);
  new Uint8Array(engine.memory.buffer, address, bytes.length).set(bytes);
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
