/** What merging needs to know of every kind of record, and the helpers that the kinds share. */
import { fitName } from "../../encounter/edits.js";
import { t } from "../../words.js";
import { areRelated } from "./descent.js";

/** @template [Shape=any] @typedef {import("../../store/records.js").Loaded<Shape>} Loaded */
/** @typedef {import("./descent.js").Parts} Parts */

/**
 * One device's copy of a record, ready to be compared. `untracked` marks one from a file that has no descent.
 * @template [Shape=any]
 * @typedef {Loaded<Shape> & {parts: Parts, descent: import("./descent.js").Descent, untracked?: boolean}} Copy
 */

/** @typedef {(fight: string) => boolean} IsPlayed */
/** @typedef {Record<string, any>} Values each part's value, by its name */
/** @typedef {{label: string, ours: string[], theirs: string[]}} Difference */

/**
 * @template [Shape=any]
 * @typedef {object} KindOfRecord
 * @property {(record: Shape) => string} nameOf
 * @property {(record: Shape) => Shape} asCopy the record under a name that marks it as a copy
 * @property {(loaded: Loaded<Shape>, isPlayed: IsPlayed) => Parts} parts
 * @property {(record: Shape) => string[]} [entries] a key for each entry of its journal
 * @property {(values: Values, ours: Copy<Shape>, theirs: Copy<Shape>, isPlayed: IsPlayed) => Loaded} build
 * @property {(crossed: string[], ours: Copy<Shape>, theirs: Copy<Shape>) => Values | Promise<Values>} [decide] values for
 *   those of the parts that both copies changed, whose descent shows in what they hold
 * @property {(disputed: string, ours: Copy<Shape>, theirs: Copy<Shape>) => string[]} [tiedTo] the parts that must come
 *   from the same copy as this one
 * @property {(disputed: string[], ours: Copy<Shape>, theirs: Copy<Shape>) => Difference[]} differences
 * @property {(theirs: Loaded<Shape>) => Promise<unknown>} [check] rejects if Python refuses it
 * @property {(merged: Loaded<Shape>) => Promise<Loaded>} [settle] has Python make the merged parts agree
 * @property {(record: Shape) => unknown} key records with unrelated ids are compared only if this is the same
 * @property {(stored: Loaded<Shape>, incoming: Loaded<Shape>) => boolean | Promise<boolean>} [isSame] whether two that are
 *   not identical are one record all the same
 */

/**
 * @param {Record<string, any>} object
 * @param {string[]} keys
 */
export function pick(object, keys) {
  return Object.fromEntries(Object.entries(object).filter(([key]) => keys.includes(key)));
}

/**
 * @param {Record<string, any>} object
 * @param {string[]} keys
 */
export function omit(object, keys) {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/**
 * Earlier releases kept each version that a backup brought under the first one's id, an `@` and a suffix.
 * @param {{id: string}} record
 */
export function firstId({ id }) {
  return id.split("@")[0];
}

/** @param {string} name */
export function nameOfCopy(name) {
  return fitName(name, (fitted) => t("saved.copy_of", { name: fitted }));
}

/**
 * Dates decide only between copies from before descents were kept, and only where no work can be lost:
 * the later copy's value is taken if the part is a slight one, such as a name, or if the earlier's is blank.
 * @param {string[]} crossed
 * @param {Copy} ours
 * @param {Copy} theirs
 * @param {(name: string) => boolean} isSlight
 * @returns {Values}
 */
export function decideByDate(crossed, ours, theirs, isSlight) {
  const isBlank = (/** @type {object} */ value) => Object.values(value).every((each) => !each);
  const decided = crossed.flatMap((name) => {
    if (!ours.parts[name] || !theirs.parts[name] || areRelated(ours.descent, theirs.descent, name)) return [];
    const dateIn = (/** @type {Copy} */ { descent, record }) =>
      descent.parts[name].changes.length > 1 ? record.updated : descent.began;
    const [earlier, later] = dateIn(theirs) > dateIn(ours) ? [ours, theirs] : [theirs, ours];
    return isSlight(name) || isBlank(earlier.parts[name].value) ? [[name, later.parts[name].value]] : [];
  });
  return Object.fromEntries(decided);
}
