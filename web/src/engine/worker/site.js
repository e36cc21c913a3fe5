/**
 * @typedef {object} Index What build.py put on the site for Python. Paths are from the site's root.
 * @property {string} pyodide The runtime's folder.
 * @property {string} library The compiled standard library, as a gzipped zip.
 * @property {import("pyodide").Lockfile} lock
 * @property {Record<string, number>} sizes The runtime's large files, in bytes.
 * @property {Record<string, string>} wheels Compiled and gzipped likewise, with an ending after their own.
 * @property {string} firstModule Imported before Python counts as ready.
 * @property {string} image Changes whenever a stored image would be out of date.
 */

/** @param {string} path */
export function siteUrl(path) {
  return new URL(`../../../${path}`, import.meta.url).href;
}

/** @returns {Promise<Index>} */
export async function readIndex() {
  const response = await fetch(siteUrl("data/runtime.json"), { cache: "no-cache" });
  return checked(response).json();
}

/** @param {string} path */
export async function readWheel(path) {
  return gunzipped(checked(await fetch(siteUrl(path))));
}

/** @param {Response} response */
export async function gunzipped(response) {
  const inflated = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await inflated.arrayBuffer());
}

/** @param {Response} response */
export function checked(response) {
  if (!response.ok) throw new Error(`HTTP ${response.status} for ${response.url.split("/").at(-1)}`);
  return response;
}
