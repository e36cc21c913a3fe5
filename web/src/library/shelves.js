/** The library's shelves: the referee's creatures, each book, and each pack. Python is sent one only when it has changed. */

import { engine } from "../engine/client.js";
import { onChange } from "../parts/signals.js";
import { storageTrouble } from "../store/database.js";
import { lastChange, reachableRecords } from "../store/records.js";
import { signal } from "../ui.js";

/** @typedef {import("../store/creatures.js").CreatureRecord} CreatureRecord */
/** @typedef {Py.CreatureRecord | CreatureRecord} Shelved One of a pack, or one stored on the device. */

/** Other people's bestiaries, which the build puts on the site. */
export const PACKS = ["osrlib", "bfrpg"];
/** Most of our own Pathfinder foes are kept out of the first download too. */
const ON_DEMAND = ["pathfinder_foes", ...PACKS];
export const BOOK = "book:";

/** Changes whenever a search might find something else. */
export const edition = signal(0);

/** @type {Map<string, Shelved[]>} */
const packs = new Map();
/** @type {Promise<Map<string, CreatureRecord[]>> | null} */
let stored = null;
/** @type {Map<string, {contents: string, version: number}>} */
const seen = new Map();
/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();

function forgetStored() {
  stored = null;
  edition.value = edition.peek() + 1;
}

onChange(lastChange, ({ kind }) => kind === "creatures" && forgetStored());
onChange(storageTrouble, (trouble) => !trouble && forgetStored());

/** Pasting and the built-in creatures still work while the store cannot be read. */
export function storedShelves() {
  stored ??= reachableRecords("creatures").then((records) => {
    const shelves = new Map();
    for (const record of records) {
      const name = record.book ? BOOK + record.book : "own";
      if (!shelves.has(name)) shelves.set(name, []);
      shelves.get(name).push(record);
    }
    return shelves;
  });
  return stored;
}

/** @param {string} file */
export async function fetchBestiary(file) {
  const response = await fetch(`bestiaries/${file}`);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response;
}

/** @returns {Promise<string[]>} the packs that could not be fetched */
export async function loadPacks() {
  const wanted = ON_DEMAND.filter((name) => !packs.has(name));
  const load = async (/** @type {string} */ name) =>
    packs.set(name, (await (await fetchBestiary(`${name}.json`)).json()).creatures);
  await Promise.allSettled(wanted.map(load));
  if (wanted.some((name) => packs.has(name))) edition.value = edition.peek() + 1;
  return ON_DEMAND.filter((name) => !packs.has(name));
}

/**
 * Call an operation that looks in the library. These take turns, so that no shelf is sent twice.
 * @template {keyof Py.Replies} Op
 * @param {Op} op
 * @param {object} args
 */
export function withLibrary(op, args) {
  const request = lastRequest.then(async () => engine.call(op, { ...args, shelves: await shelve() }));
  lastRequest = request.catch(() => {});
  return request;
}

/**
 * A number that rises when any of a shelf's records is added, removed or written again.
 * @param {string} name
 * @param {(Shelved & Partial<CreatureRecord>)[]} creatures
 */
function versionOf(name, creatures) {
  const last = seen.get(name) ?? { contents: "", version: 0 };
  const contents = creatures.map(({ id, updated }) => `${id} ${updated}`).join();
  const version = last.version + Number(contents !== last.contents);
  seen.set(name, { contents, version });
  return version;
}

/** @returns {Promise<string[]>} the names of the shelves, all of which Python now holds */
async function shelve() {
  /** @type {Map<string, Shelved[]>} */
  const shelves = new Map(await storedShelves());
  for (const name of ON_DEMAND) if (packs.has(name)) shelves.set(name, packs.get(name) ?? []);
  const versions = Object.fromEntries([...shelves].map(([name, all]) => [name, versionOf(name, all)]));
  for (const name of await engine.call("library.missing", { versions })) {
    await engine.call("library.shelve", { name, version: versions[name], creatures: shelves.get(name) });
  }
  return [...shelves.keys()];
}
