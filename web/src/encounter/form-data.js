/** The presets, tables and field descriptions that the build exports from `rules_core`. */
import { language } from "../words.js";

/** @typedef {import("../store/shapes.js").Json} Json */
/** @typedef {Record<string, (string | boolean)[]>} When */

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} kind
 * @property {number} low
 * @property {number} high
 * @property {string[]} choices
 * @property {string | number | boolean | null} default
 * @property {boolean} required
 * @property {When | null} basic when it is shown up front
 * @property {When} used when the rules have any use for it
 * @property {string} needs a field of the same record, without which it does nothing
 * @property {string} fold the part of the form that holds it, if it is not among the plain numbers
 */

/** @typedef {{lang: string, preset: string, seed: number, encounter: Json, shows?: string, line?: string}} Example */

/**
 * @typedef {object} FormData
 * @property {number} revision
 * @property {string} default_preset
 * @property {Record<string, Json>} presets
 * @property {When} switches
 * @property {Record<string, When>} switches_used when a switch does anything, if not always
 * @property {string[]} phases
 * @property {Record<string, string[]>} slots
 * @property {string[]} weapons
 * @property {Record<string, Field[]>} fields
 * @property {Record<string, number>} limits
 * @property {Record<string, Record<string, Record<string, string>>>} names by subject, key and language
 * @property {Example[]} examples in every language
 * @property {Record<string, Json>} first_picture the view of the default example's fight, by language
 */

/** Filled before any view is drawn. */
export const formData = /** @type {FormData} */ ({});

export async function loadFormData() {
  const response = await fetch("data/form.json");
  Object.assign(formData, await response.json());
}

/** The examples in the referee's language. */
export function localExamples() {
  return formData.examples.filter(({ lang }) => lang === language.value);
}

/** @param {unknown} value */
export function isBlank(value) {
  return value == null || (typeof value === "string" && !value.trim());
}

/**
 * A file may spell a flag as a word.
 * @param {unknown} value
 */
export function isOn(value) {
  return /^(true|yes|on|1)$/i.test(String(value).trim());
}

/**
 * The choice that a file's spelling stands for, if any.
 * @template {string | boolean} T
 * @param {unknown} value
 * @param {T[]} choices
 * @returns {T | undefined}
 */
export function chosen(value, choices) {
  if (isBlank(value)) return undefined;
  if (typeof choices[0] === "boolean") return /** @type {T} */ (isOn(value));
  const word = String(value).trim().toLowerCase().replace(/[ -]/g, "_");
  return choices.find((choice) => choice === word);
}

/**
 * The `rules` of an encounter as an object, though a file may give just a preset's name.
 * @param {Json} encounter
 * @returns {Json}
 */
export function writtenRules(encounter) {
  return typeof encounter.rules === "string" ? { preset: encounter.rules } : (encounter.rules ?? {});
}

/**
 * The preset and the value of every switch.
 * @param {Json} encounter
 * @returns {Json}
 */
export function rulesOf(encounter) {
  const written = writtenRules(encounter);
  const preset = chosen(written.preset, Object.keys(formData.presets)) ?? formData.default_preset;
  const switches = Object.entries(formData.switches).map(([key, choices]) => [
    key,
    chosen(written[key], choices) ?? formData.presets[preset][key],
  ]);
  return { preset, ...Object.fromEntries(switches) };
}

/**
 * @param {When | null} when
 * @param {Json} rules
 */
export function holds(when, rules) {
  return when !== null && Object.entries(when).every(([key, values]) => values.includes(rules[key]));
}

/**
 * @param {string} record
 * @param {string} key
 */
export function fieldOf(record, key) {
  return /** @type {Field} */ (formData.fields[record].find((field) => field.key === key));
}
