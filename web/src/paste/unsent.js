/** What has been typed for a side and not yet added. It outlasts the dialog and the view. */
import { identity } from "../encounter/edits.js";

/**
 * @typedef {object} Sheet
 * @property {string} text
 * @property {string} game the one chosen to read it as, or empty
 * @property {import("./reading.js").Remark[]} aboutFile
 * @property {string[]} leftOut the unticked among `rows`
 * @property {string[]} rows
 */

/** @typedef {{order: string, sheet: Sheet, opens?: boolean}} Unsent `opens` asks for the sheet when the side is drawn */

/** @type {Sheet} */
export const EMPTY_SHEET = { text: "", game: "", aboutFile: [], leftOut: [], rows: [] };

const bySide = /** @type {Map<number, Unsent>} */ (new Map());

/** @param {Py.WrittenSide} side */
export function unsentFor(side) {
  const unsent = bySide.get(identity(side)) ?? { order: "", sheet: EMPTY_SHEET };
  bySide.set(identity(side), unsent);
  return unsent;
}

/** For each quick box on the page, what adds its order and says whether nothing is left to settle. */
export const quickBoxes = /** @type {Set<() => Promise<boolean>>} */ (new Set());

/** Add every order that is typed. False if one of them needs the referee. */
export async function addTypedOrders() {
  for (const submit of [...quickBoxes]) if (!(await submit())) return false;
  return true;
}
