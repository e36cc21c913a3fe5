/** Changes to an encounter. Each makes a copy, in which every record keeps its identity through edits and moves. */

import { EFFECT_LISTS, FORMAT, isObject } from "../store/shapes.js";
import { t } from "../words.js";
import { formData } from "./form-data.js";
import { lastRules, plainRules } from "./last-rules.js";

const NAMED_LISTS = ["stances", "powers"];

/** The keys under which one record holds others. */
export const LISTS = ["sides", "combatants", "alternatives", "attacks", ...NAMED_LISTS, ...EFFECT_LISTS];

/** Identities are kept beside the records so that they never reach a file or a link. */
const identities = /** @type {WeakMap<Py.WrittenRecord, number>} */ (new WeakMap());
let lastIdentity = 0;

/** For each record, the lists that a file gave in short, and the records that stand for them. */
const longhands =
  /** @type {WeakMap<Py.WrittenRecord, Record<string, {written: unknown, items: Py.WrittenRecord[]}>>} */ (
    new WeakMap()
  );

/** @param {Py.WrittenRecord} record */
export function identity(record) {
  if (!identities.has(record)) identities.set(record, ++lastIdentity);
  return /** @type {number} */ (identities.get(record));
}

/**
 * @template {Py.WrittenRecord} T
 * @param {Py.WrittenRecord} old
 * @param {T} successor
 */
function inherit(old, successor) {
  identities.set(successor, identity(old));
  longhands.set(successor, { ...longhands.get(old), ...longhands.get(successor) });
  return successor;
}

/**
 * A list as records. A file may give a power as just its name, or one effect with no list around it; that
 * stays as written until something in the list is edited.
 * @param {Py.WrittenRecord} holder
 * @param {string} list
 * @returns {Py.WrittenRecord[]}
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
 * @returns {Py.WrittenRecord[]}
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
 * @template {Py.WrittenRecord} T
 * @param {Py.WrittenRecord} old
 * @param {T} successor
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
 * @template {Py.WrittenRecord} Root
 * @template {Py.WrittenRecord} Target
 * @param {Root} root
 * @param {Target} target any version of the record
 * @param {(record: Target) => Target} change
 * @returns {Root}
 */
export function changed(root, target, change) {
  // A record of the same identity is of the same kind.
  const found = /** @type {Root & Target} */ (root);
  if (identity(root) === identity(target)) return inherit(root, /** @type {Root & Target} */ (change(found)));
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
 * @template {Py.WrittenRecord} T
 * @param {T} record
 * @param {string} key
 * @param {unknown} value
 * @returns {T}
 */
export function withField(record, key, value) {
  if (value !== undefined && value !== "") return { ...record, [key]: value };
  const { [key]: _, ...rest } = record;
  return /** @type {T} */ (rest);
}

/**
 * @template {Py.WrittenRecord} T
 * @param {T} holder
 * @param {string} list
 * @param {Py.WrittenRecord[]} items
 * @param {number} [index] by default, the end
 */
export function withItems(holder, list, items, index = Number.POSITIVE_INFINITY) {
  const old = itemsOf(holder, list);
  return { ...holder, [list]: old.toSpliced(Math.min(index, old.length), 0, ...items) };
}

/**
 * @template {Py.WrittenRecord} T
 * @param {T} holder
 * @param {string} list
 * @param {Py.WrittenRecord} item
 */
export function withoutItem(holder, list, item) {
  return {
    ...holder,
    [list]: itemsOf(holder, list).filter((each) => identity(each) !== identity(item)),
  };
}

/**
 * A copy without the lists that a file gave as empty text, which the rules read as absent.
 * @param {Py.WrittenEncounter} encounter
 * @returns {Py.WrittenEncounter}
 */
export function withoutBlankLists(encounter) {
  return JSON.parse(JSON.stringify(encounter), (key, value) =>
    LISTS.includes(key) && typeof value === "string" && !value.trim() ? undefined : value,
  );
}

/**
 * A name that none of the records has: "Raiders", or else "Raiders 2".
 * @param {string} name
 * @param {Py.WrittenRecord[]} records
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

/**
 * It has the rules last used, and begins in melee and in the open.
 * @returns {Py.WrittenEncounter}
 */
export function blankEncounter() {
  const sides = [
    { name: t("setup.party"), players: true, combatants: [] },
    { name: t("setup.foes"), combatants: [] },
  ];
  return { format: FORMAT, ...(lastRules() ?? plainRules("old_school")), ground: {}, sides };
}
