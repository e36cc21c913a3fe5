/**
 * Which of two copies of a record came from the other. A record is cut into parts, such as a room's notes,
 * and each part lists the changes that it has been through. A copy that has all of the other's changes
 * descends from it. Changes are noticed by fingerprint at each backup and restore, so no edit has to note itself.
 */
import { isObject, same } from "../../store/shapes.js";

/**
 * @typedef {object} Part
 * @property {any} value
 * @property {string | string[]} print the fingerprint of what counts in it; or ids, of which only the order counts
 */

/** @typedef {Record<string, Part>} Parts by name */

/**
 * @typedef {object} Descent
 * @property {string[]} ids every id that the record is known by, on any device
 * @property {Record<string, {print: Part["print"], changes: string[]}>} parts
 * @property {number} began the record's date when its descent was first noted; nothing is known from before
 * @property {string[]} entries a key for every journal entry that it has ever had
 */

/** The print of a part that has been deleted. */
const GONE = "";

/** @type {Descent} */
export const NO_DESCENT = { ids: [], began: 0, parts: {}, entries: [] };

/**
 * A 64-bit hash, in two multiplicative lanes. `crypto.subtle` is missing on plain http.
 * @param {Iterable<string>} texts
 */
export function hashOf(texts) {
  let [high, low] = [1, 2];
  for (const text of texts) {
    for (let n = 0; n < text.length; n++) {
      high = Math.imul(high ^ text.charCodeAt(n), 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low ^ high, 0x85ebca6b);
      low ^= low >>> 13;
    }
  }
  return [high, low].map((lane) => (lane >>> 0).toString(36).padStart(7, "0")).join("");
}

/** @param {unknown} value a JSON value; the order of its keys does not count */
export function fingerprint(value) {
  const sorted = (/** @type {string} */ _key, /** @type {unknown} */ each) =>
    isObject(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each;
  return hashOf([JSON.stringify(value ?? null, sorted)]);
}

/**
 * @param {unknown} value
 * @param {unknown} [counts] what makes it differ from another, if not all of it
 * @returns {Part}
 */
export function partOf(value, counts = value) {
  return { value, print: fingerprint(counts) };
}

/**
 * Lists of ids match if those that are in both come in the same order.
 * @param {Part["print"]} [a]
 * @param {Part["print"]} [b]
 */
export function printsMatch(a = GONE, b = GONE) {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  const shared = (/** @type {string[]} */ ids, /** @type {string[]} */ others) =>
    ids.filter((id) => others.includes(id));
  return same(shared(a, b), shared(b, a));
}

/** @param {...string[]} lists */
export function union(...lists) {
  return [...new Set(lists.flat())].sort();
}

/**
 * A change is named after what came before it and its result, so two devices name the same change alike.
 * @param {string[]} changes
 * @param {Part["print"]} print
 */
function withChange(changes, print) {
  return union(changes, [fingerprint([changes, print])]);
}

/**
 * A descent brought up to date with the record as it is now.
 * @param {Descent} descent
 * @param {{ids: string[], updated: number, parts: Parts, entries: string[]}} now
 * @returns {Descent}
 */
export function noteChanges(descent, { ids, updated, parts, entries }) {
  const noted = union(Object.keys(descent.parts), Object.keys(parts)).map((name) => {
    const [before, print] = [descent.parts[name], parts[name]?.print ?? GONE];
    const unchanged = before && printsMatch(before.print, print);
    return [name, { print, changes: unchanged ? before.changes : withChange(before?.changes ?? [], print) }];
  });
  return {
    ids: union(descent.ids, ids),
    began: descent === NO_DESCENT ? updated : descent.began,
    parts: Object.fromEntries(noted),
    entries: union(descent.entries, entries),
  };
}

/**
 * The descent of a merged record, which comes after both copies.
 * @param {Descent} a
 * @param {Descent} b
 * @param {Parts} parts the merged record's
 * @param {string[]} chosen the parts where one copy had to be chosen over the other, which is itself a change
 * @returns {Descent}
 */
export function joinDescents(a, b, parts, chosen) {
  const joined = union(Object.keys(a.parts), Object.keys(b.parts)).map((name) => {
    const [print, changes] = [parts[name]?.print ?? GONE, union(changesTo(a, name), changesTo(b, name))];
    return [name, { print, changes: chosen.includes(name) ? withChange(changes, print) : changes }];
  });
  return {
    ids: union(a.ids, b.ids),
    began: Math.max(a.began, b.began),
    parts: Object.fromEntries(joined),
    entries: union(a.entries, b.entries),
  };
}

/**
 * @param {Descent} descent
 * @param {string} name
 */
function changesTo(descent, name) {
  return descent.parts[name]?.changes ?? [];
}

/**
 * Whether a part of `a` has been through every change that it has in `b`.
 * @param {Descent} a
 * @param {Descent} b
 * @param {string} name
 */
export function descends(a, b, name) {
  return changesTo(b, name).every((change) => changesTo(a, name).includes(change));
}

/**
 * Whether two copies of a part are known to have a common ancestor. Those from before descents may not be.
 * @param {Descent} a
 * @param {Descent} b
 * @param {string} name
 */
export function areRelated(a, b, name) {
  return changesTo(b, name).some((change) => changesTo(a, name).includes(change));
}

/**
 * @param {any} value from a file or the store
 * @returns {value is Descent}
 */
export function isDescent(value) {
  const isTexts = (/** @type {unknown} */ list) =>
    Array.isArray(list) && list.every((each) => typeof each === "string");
  return (
    isObject(value) &&
    isTexts(value.ids) &&
    Number.isFinite(value.began) &&
    isTexts(value.entries) &&
    isObject(value.parts) &&
    Object.values(value.parts).every((part) => isTexts(part?.changes) && isTexts([part.print].flat()))
  );
}
