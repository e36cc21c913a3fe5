/** The names of saved things, kept within the length that the rules allow. */
import { fitName } from "../encounter/edits.js";
import { saveOf } from "../store/steps.js";

/**
 * A fight file less its steps, as it leaves the store: its encounter bears the name that the fight was given.
 * @param {import("../store/shapes.js").FightRecord} record
 */
export function namedSave({ name, save }) {
  return name ? { ...save, encounter: { ...save.encounter, name: fitName(name) } } : save;
}

/**
 * A fight's own file. A backup keeps the name apart instead.
 * @param {import("../store/shapes.js").FightRecord} record
 * @param {import("../store/shapes.js").Step[]} steps
 */
export function fightFile(record, steps) {
  return saveOf({ ...record, save: namedSave(record) }, steps);
}
