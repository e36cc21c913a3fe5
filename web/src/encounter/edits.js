/** Changes to an encounter. Each makes a copy, in which every record keeps its identity through edits and moves. */

import { FORMAT, isObject } from "../store/shapes.js";
import { t } from "../words.js";
import { formData } from "./form-data.js";

/** @typedef {import("../store/shapes.js").Json} Json */

const NAMED_LISTS = ["stances", "powers"];
const EFFECT_LISTS = ["on_hit", "effects", "fail", "pass", "each_round", "at_end"];

/** The keys under which one record holds others. */
export const LISTS = ["sides", "combatants", "alternatives", "attacks", ...NAMED_LISTS, ...EFFECT_LISTS];

/** Identities are kept beside the records so that they never reach a file or a link. */
const identities = /** @type {WeakMap<Json, number>} */ (new WeakMap());
let lastIdentity = 0;

/** For each record, the lists that a file gave in short, and the records that stand for them. */
const longhands = /** @type {WeakMap<Json, Record<string, {written: unknown, items: Json[]}>>} */ (
  new WeakMap()
);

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
  longhands.set(successor, { ...longhands.get(old), ...longhands.get(successor) });
  return successor;
}

/**
 * A list as records. A file may give a power as just its name, or one effect with no list around it; that
 * stays as written until something in the list is edited.
 * @param {Json} holder
 * @param {string} list
 * @returns {Json[]}
 */
export function itemsOf(holder, list) {
  const written = holder[list];
  if (written == null) return [];
  if (Array.isArray(written) && written.every(isObject)) return written;
  const known = longhands.get(holder) ?? {};
  if (known[list]?.written !== written) known[list] = { written, items: longhand(list, written) };
  longhands.set(holder, known);
  return known[list].items;
}

/**
 * @param {string} list
 * @param {unknown} written
 * @returns {Json[]}
 */
function longhand(list, written) {
  const named = NAMED_LISTS.includes(list);
  if (Array.isArray(written))
    return written.map((item) => (isObject(item) ? item : { [named ? "name" : "note"]: item }));
  if (named)
    return typeof written === "string" ? written.split(/[,;、]/).map((name) => ({ name: name.trim() })) : [];
  return isObject(written) ? [written] : [];
}

/**
 * Pass on identities, by position, to an encounter of the same shape that came back from Python.
 * @param {Json} old
 * @param {Json} successor
 */
export function inheritAll(old, successor) {
  for (const list of LISTS) {
    for (const [index, item] of itemsOf(old, list).entries())
      inheritAll(item, itemsOf(successor, list)[index]);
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
    for (const [index, item] of itemsOf(root, list).entries()) {
      const after = changed(item, target, change);
      if (after !== item) return inherit(root, { ...root, [list]: itemsOf(root, list).with(index, after) });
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
  const old = itemsOf(holder, list);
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
    [list]: itemsOf(holder, list).filter((each) => identity(each) !== identity(item)),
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
  for (let number = 2; taken.has(candidate); number++)
    candidate = fitName(name.replace(/ \d+$/, ""), (stem) => `${stem} ${number}`);
  return candidate;
}

/**
 * A name made from another, which is shortened if there would be no room for what is added.
 * @param {string} name
 * @param {(name: string) => string} [extend]
 */
export function fitName(name, extend = (unchanged) => unchanged) {
  // Python counts code points, and so never meets half an emoji.
  const room = formData.limits.name_length - [...extend("")].length;
  return extend([...name].slice(0, room).join("").trimEnd());
}

export function blankEncounter() {
  const rules = { preset: formData.default_preset };
  const sides = [
    { name: t("setup.party"), players: true, combatants: [] },
    { name: t("setup.foes"), combatants: [] },
  ];
  return { format: FORMAT, rules, bleeding: true, sides };
}
