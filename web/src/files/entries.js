/** A record as it stands in a backup or a campaign's file. See docs/storage.md. */
import { isSound } from "../store/shapes.js";
import { heldStep, saveOf } from "../store/steps.js";

/** @typedef {import("../store/records.js").Kind} Kind */
/** @typedef {import("./merge/plan.js").Incoming} Incoming */

/** The format of both files. The records in them have a format of their own. */
export const FILE_FORMAT = 2;

/** @param {unknown} format */
export const isKnownFormat = (format) => format === 1 || format === FILE_FORMAT;

/**
 * A fight holds its whole fight file, and nothing that can be drawn again.
 * @param {Kind} kind
 * @param {Incoming} loaded
 */
export function packed(kind, { record, steps, descent }) {
  const { stamp: _stamp, view: _view, tail: _tail, ...entry } = record;
  return { ...entry, ...(kind === "fights" && { save: saveOf(record, steps) }), descent };
}

/**
 * @param {Kind} kind
 * @param {any} entry
 * @returns {Incoming | null} null if it is not sound
 */
export function unpacked(kind, entry) {
  const { descent, stamp: _stamp, ...fields } = entry ?? {};
  if (kind !== "fights") return isSound(kind, fields) ? { record: fields, steps: [], descent } : null;
  const { steps, ...save } = fields.save ?? {};
  if (!Array.isArray(steps)) return null;
  const record = { ...fields, save, length: steps.length, view: null };
  return isSound(kind, record) ? { record, steps: steps.map(heldStep), descent } : null;
}
