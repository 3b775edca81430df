/** Reaches the engine in the server. The static site replaces this file with its own. */

/**
 * @param {string} request
 * @returns {Promise<{ status: number, body: string }>}
 */
export async function send(request) {
  const response = await fetch("api", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: request,
    signal: AbortSignal.timeout(30_000),
  });
  return { status: response.status, body: await response.text() };
}
