/**
 * An image is Python's memory with everything imported, and the rest of what micropip had installed.
 * Restoring one skips the installing and importing that a plain start spends its time on.
 */
import { openDB } from "idb";
import { mayBeWebKit } from "./wasm-gc-guard.js";

/**
 * @typedef {import("./messages.js").Installed} Installed
 * @typedef {import("./runtime.js").Pyodide} Pyodide
 * @typedef {import("./site.js").Index} Index
 * @typedef {{memory: import("./memory.js").Memory, installed: Installed}} Image
 */

const DATABASE = "roundcaller-runtime";
const STORE = "images";
const READ_LIMIT_MS = 8000;

/**
 * An image made without the wasm-gc guard does not run with it.
 * @param {Index} index
 */
function keyOf(index) {
  return mayBeWebKit() ? `${index.image} guarded` : index.image;
}

/**
 * This release's image, if one is stored and can be had. Safari sometimes never opens a database.
 * @param {Index} index
 * @returns {Promise<Image | undefined>}
 */
export function readImage(index) {
  return Promise.race([
    withDatabase((database) => database.get(STORE, keyOf(index))).catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, READ_LIMIT_MS)),
  ]);
}

/**
 * Store an image in place of any other, unless it would crowd the referee's own data.
 * @param {Index} index
 * @param {Image} image
 */
export function writeImage(index, image) {
  return withDatabase(async (database) => {
    await database.clear(STORE);
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    if (quota - usage < 3 * image.memory.size) throw new Error("Too little storage is free.");
    await database.put(STORE, image, keyOf(index));
  });
}

/**
 * @template T
 * @param {(database: import("idb").IDBPDatabase) => Promise<T>} use
 */
async function withDatabase(use) {
  const database = await openDB(DATABASE, 1, { upgrade: (fresh) => fresh.createObjectStore(STORE) });
  try {
    return await use(database);
  } finally {
    database.close();
  }
}

/**
 * @param {Pyodide} pyodide
 * @param {string[]} names The packages and their metadata, as site-packages begins their names.
 * @returns {Installed}
 */
export function readInstalled(pyodide, names) {
  const { FS } = pyodide;
  const root = sitePackages(pyodide);
  /** @type {Installed} */
  const installed = {};
  const paths = FS.readdir(root).filter((entry) => names.includes(entry.split(/[-.]/)[0]));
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
  const folders = new Set(Object.keys(installed).map((path) => pyodide.PATH.dirname(`${root}/${path}`)));
  for (const folder of folders) pyodide.FS.mkdirTree(folder);
  for (const [path, content] of Object.entries(installed)) pyodide.FS.writeFile(`${root}/${path}`, content);
}

/** @param {Pyodide} pyodide */
export function sitePackages(pyodide) {
  return pyodide.pyimport("site").getsitepackages()[0];
}

/** @param {string} name */
function isEntry(name) {
  return name !== "." && name !== "..";
}
