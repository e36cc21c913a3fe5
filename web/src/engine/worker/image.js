/**
 * An image is Python's memory with everything imported, and the files that micropip had installed.
 * Restoring one skips the compiling that a plain start spends its time on.
 */
import { siteUrl } from "./site.js";

/**
 * @typedef {import("./messages.js").Installed} Installed
 * @typedef {import("./runtime.js").Pyodide} Pyodide
 * @typedef {import("./site.js").Index} Index
 * @typedef {{memory: Uint8Array, installed: Installed}} Image
 */

const DATABASE = "roundcaller-runtime";
const STORE = "images";
const READ_LIMIT_MS = 8000;

/**
 * This release's image, if one is stored and can be had. Safari sometimes never opens a database.
 * @param {Index} index
 * @returns {Promise<Image | undefined>}
 */
export function readImage(index) {
  return Promise.race([
    withDatabase(index, (database) => database.get(STORE, index.image)).catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, READ_LIMIT_MS)),
  ]);
}

/**
 * Store an image in place of any other, unless it would crowd the referee's own data.
 * @param {Index} index
 * @param {Image} image
 */
export function writeImage(index, image) {
  return withDatabase(index, async (database) => {
    await database.clear(STORE);
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    if (quota - usage < 3 * image.memory.length) throw new Error("Too little storage is free.");
    await database.put(STORE, image, index.image);
  });
}

/**
 * @template T
 * @param {Index} index
 * @param {(database: import("idb").IDBPDatabase) => Promise<T>} use
 */
async function withDatabase(index, use) {
  /** @type {typeof import("idb")} */
  const { openDB } = await import(siteUrl(index.idb));
  const database = await openDB(DATABASE, 1, { upgrade: (fresh) => fresh.createObjectStore(STORE) });
  try {
    return await use(database);
  } finally {
    database.close();
  }
}

/**
 * @param {Pyodide} pyodide
 * @returns {Installed}
 */
export function readInstalled(pyodide) {
  const { FS } = pyodide;
  const root = sitePackages(pyodide);
  /** @type {Installed} */
  const installed = {};
  const paths = FS.readdir(root).filter(isEntry);
  for (const path of paths) {
    const place = `${root}/${path}`;
    if (FS.isFile(FS.stat(place).mode)) installed[path] = FS.readFile(place);
    else for (const name of FS.readdir(place).filter(isEntry)) paths.push(`${path}/${name}`);
  }
  return installed;
}

/**
 * @param {Pyodide} pyodide
 * @param {Installed} installed
 */
export function writeInstalled(pyodide, installed) {
  const root = sitePackages(pyodide);
  for (const [path, content] of Object.entries(installed)) {
    const place = `${root}/${path}`;
    pyodide.FS.mkdirTree(pyodide.PATH.dirname(place));
    pyodide.FS.writeFile(place, content);
  }
}

/** @param {Pyodide} pyodide */
function sitePackages(pyodide) {
  return pyodide.pyimport("site").getsitepackages()[0];
}

/** An image holds every package already, so micropip itself can stay behind. @param {string} name */
function isEntry(name) {
  return name !== "." && name !== ".." && !name.startsWith("micropip");
}
