/** Asking Python about pastes and the library, and keeping pasted creatures on the device. */
import { callWithFile } from "../engine/files.js";
import { loadPacks, withLibrary } from "../library/shelves.js";
import { listCreatures, putCreature, sortAgainst } from "../store/creatures.js";

/** @typedef {Py.SaidRemark} Remark */
/** @typedef {Omit<Py.OfferedCreature, "label"> & Partial<Py.PastedCreature>} Entry a creature that was pasted, or offered in answer to a question */
/** @typedef {Py.PasteQuestion} Question */
/** @typedef {Py.PasteReading} Reading */
/** @typedef {Py.KeyedRoom} KeyedRoom */

/** Just past the limit, so that Python refuses it without being sent the rest. */
const MOST_SENT = 2_000_001;
const UNKNOWN_NAME = /^import\.error\.(not_in_library|misspelt|like)$/;

/**
 * @param {string} text
 * @param {Py.WrittenEncounter} encounter
 * @param {{asks?: boolean, game?: string}} [options] whether a doubtful part of an order can be put to the
 *   referee, and the game that the referee has chosen
 * @returns {Promise<Reading>}
 */
export async function readPaste(text, encounter, options = {}) {
  const ask = () =>
    withLibrary("paste.read", { text: text.slice(0, MOST_SENT), rules: encounter.rules, ...options });
  /** @type {Reading | null} */
  const reading = await ask().catch((error) => (UNKNOWN_NAME.test(error.key) ? null : Promise.reject(error)));
  const isMarked = reading?.creatures.some((entry) => entry.remarks?.some(({ kind }) => kind !== "rolled"));
  if (
    reading &&
    (reading.source !== "library" || !(reading.questions.length || reading.remarks.length || isMarked))
  ) {
    return reading;
  }
  // A pack may have a name that is not known, or a better creature of that name.
  await loadPacks();
  return ask();
}

/**
 * @param {string} text a dungeon's key
 * @param {Py.WrittenRules} rules
 * @param {string} game the one that the referee has chosen, or empty
 * @returns {Promise<Py.KeyReading>}
 */
export async function readKey(text, rules, game) {
  // A room may only name its creatures.
  await loadPacks();
  return withLibrary("paste.key", { text: text.slice(0, MOST_SENT), rules, game });
}

/**
 * @param {File} file
 * @returns {Promise<{text: string, remarks: Remark[]}>}
 */
export function textOfFile(file) {
  return callWithFile("paste.file_text", file.slice(0, MOST_SENT));
}

/**
 * Put pasted creatures in the library. Of several with one name, the first is kept.
 * @param {Entry[]} entries
 * @returns the stored creatures that they have replaced
 */
export async function keepInLibrary(entries) {
  const pasted = entries
    .flatMap((entry) => entry.for_library ?? [])
    .map(({ combatant, armour }) => ({ name: String(combatant.name), combatant, armour }));
  const firsts = new Map(pasted.toReversed().map((each) => [`${each.armour} ${each.name}`, each]));
  const { added, updated, replaced } = sortAgainst(await listCreatures(), [...firsts.values()]);
  for (const creature of [...added, ...updated]) await putCreature(creature);
  return replaced;
}
