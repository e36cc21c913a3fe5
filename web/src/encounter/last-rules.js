/** The rules that the referee last used on this device, which a new encounter begins with. */

import { readPreference, writePreference } from "../parts/preferences.js";
import { isObject } from "../store/shapes.js";
import { chosen, fieldOf, formData, isOn, rulesOf, writtenRules } from "./form-data.js";

/** @typedef {Pick<Py.WrittenEncounter, "rules" | "bleeding" | "morale" | "targeting">} TableRules all that the form's Rules section sets */

/** As JSON. It is held here too, so that it lasts for the visit where storage is blocked. */
let latest = /** @type {string | null} */ (null);

/**
 * A game with no house rule. The fallen bleed, and foes that have a morale score check it.
 * @param {string} game
 * @returns {TableRules}
 */
export function plainRules(game) {
  return { rules: { preset: formData.plain_presets[game] }, bleeding: true, morale: "scored" };
}

/** @returns {TableRules | null} null until the referee has used any */
export function lastRules() {
  return JSON.parse(readPreference("rules") ?? latest ?? "null");
}

/**
 * An opened file may have mistakes among its rules, so only values that the form offers are kept.
 * @param {TableRules} encounter
 */
export function keepRules(encounter) {
  const all = rulesOf(encounter);
  const { slots } = writtenRules(encounter);
  const departures = Object.entries(all).filter(
    ([key, value]) => value !== formData.presets[all.preset][key],
  );
  latest = JSON.stringify({
    rules: { ...Object.fromEntries(departures), slots: isObject(slots) ? slots : undefined },
    bleeding: isOn(encounter.bleeding) || undefined,
    morale: chosen(encounter.morale, fieldOf("encounter", "morale").choices),
    targeting: chosen(encounter.targeting, fieldOf("encounter", "targeting").choices),
  });
  writePreference("rules", latest);
}
