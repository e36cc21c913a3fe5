/** Joining two tabs' edits of one value, when the version that both began from is known. */
import { isObject, same } from "./shapes.js";

const CLASH = Symbol("both changed the same thing");

/**
 * @template T
 * @param {T} base
 * @param {T} ours
 * @param {T} theirs
 * @returns {T | null} with both sets of changes, or null if they change the same thing
 */
export function withBothEdits(base, ours, theirs) {
  const joined = join(base, ours, theirs);
  return joined === CLASH ? null : joined;
}

/**
 * @param {any} base
 * @param {any} ours
 * @param {any} theirs
 * @returns {any}
 */
function join(base, ours, theirs) {
  if (same(base, theirs) || same(ours, theirs)) return ours;
  if (same(base, ours)) return theirs;
  const all = [base, ours, theirs];
  if (!all.every(isObject) && !all.every((list) => listsSameItems(base, list))) return CLASH;
  const keys = [...new Set([...Object.keys(ours), ...Object.keys(theirs)])];
  const values = keys.map((key) => join(base[key], ours[key], theirs[key]));
  if (values.includes(CLASH)) return CLASH;
  if (Array.isArray(base)) return values;
  return Object.fromEntries(keys.flatMap((key, n) => (values[n] === undefined ? [] : [[key, values[n]]])));
}

/**
 * Lists are joined place by place, which is only right if nothing was added, removed or moved.
 * @param {unknown} a
 * @param {unknown} b
 */
function listsSameItems(a, b) {
  const names = (/** @type {any[]} */ list) => list.map((item) => item?.id ?? item?.name);
  return Array.isArray(a) && Array.isArray(b) && same(names(a), names(b));
}
