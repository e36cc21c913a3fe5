/** Changes to an encounter. Each makes a copy, in which every record keeps its identity through edits and moves. */

/** @typedef {import("../store/shapes.js").Json} Json */

/** The keys under which one record holds others. */
export const LISTS = ["sides", "combatants", "alternatives", "attacks"];

/** Identities are kept beside the records so that they never reach a file or a link. */
const identities = /** @type {WeakMap<Json, number>} */ (new WeakMap());
let lastIdentity = 0;

/** @param {Json} record */
export function identity(record) {
  if (!identities.has(record)) identities.set(record, ++lastIdentity);
  return /** @type {number} */ (identities.get(record));
}

/**
 * @param {Json} old
 * @param {Json} successor
 */
function inherit(old, successor) {
  identities.set(successor, identity(old));
  return successor;
}

/**
 * Pass on identities, by position, to an encounter of the same shape that came back from Python.
 * @param {Json} old
 * @param {Json} successor
 */
export function inheritAll(old, successor) {
  for (const list of LISTS) {
    for (const [index, item] of (old[list] ?? []).entries()) inheritAll(item, successor[list][index]);
  }
  return inherit(old, successor);
}

/**
 * Apply a change to one record, wherever in the tree it now stands.
 * @param {Json} root
 * @param {Json} target any version of the record
 * @param {(record: Json) => Json} change
 * @returns {Json}
 */
export function changed(root, target, change) {
  if (identity(root) === identity(target)) return inherit(root, change(root));
  for (const list of LISTS) {
    for (const [index, item] of (root[list] ?? []).entries()) {
      const after = changed(item, target, change);
      if (after !== item) return inherit(root, { ...root, [list]: root[list].with(index, after) });
    }
  }
  return root;
}

/**
 * A record with one field set. An emptied field is left out.
 * @param {Json} record
 * @param {string} key
 * @param {unknown} value
 * @returns {Json}
 */
export function withField(record, key, value) {
  if (value !== undefined && value !== "") return { ...record, [key]: value };
  const { [key]: _, ...rest } = record;
  return rest;
}

/**
 * @param {Json} holder
 * @param {string} list
 * @param {Json[]} items
 * @param {number} [index] by default, the end
 */
export function withItems(holder, list, items, index = Number.POSITIVE_INFINITY) {
  const old = holder[list] ?? [];
  return { ...holder, [list]: old.toSpliced(Math.min(index, old.length), 0, ...items) };
}

/**
 * @param {Json} holder
 * @param {string} list
 * @param {Json} item
 */
export function withoutItem(holder, list, item) {
  return {
    ...holder,
    [list]: holder[list].filter((/** @type {Json} */ each) => identity(each) !== identity(item)),
  };
}

/**
 * A copy without the lists that a file gave as empty text, which the rules read as absent.
 * @param {any} encounter
 */
export function withoutBlankLists(encounter) {
  return JSON.parse(JSON.stringify(encounter), (key, value) =>
    LISTS.includes(key) && typeof value === "string" && !value.trim() ? undefined : value,
  );
}

/**
 * A name that none of the records has: "Raiders", or else "Raiders 2".
 * @param {string} name
 * @param {Json[]} records
 */
export function freeName(name, records) {
  const taken = new Set(records.map((record) => record.name));
  let candidate = name;
  for (let number = 2; taken.has(candidate); number++) candidate = `${name.replace(/ \d+$/, "")} ${number}`;
  return candidate;
}
