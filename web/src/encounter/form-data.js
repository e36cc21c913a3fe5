/** The presets, tables and field descriptions that the build exports from `rules_core`. */
import { language } from "../words.js";

/** @typedef {Py.Field} Field */
/** @typedef {Field["used"]} When */
/** @typedef {Py.Example} Example */
/** @typedef {Required<Omit<Py.WrittenRules, "slots">> & Py.WrittenRecord} Rules */

/** The distances and the widths that are one tap away. A width of null is the open. */
export const DISTANCES = [0, 30, 60, 120];
export const WIDTHS = [null, 1, 2, 3];

/** Filled before any view is drawn. */
export const formData = /** @type {Py.FormFacts} */ ({});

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
 * @param {{rules?: Py.WrittenRules | string}} encounter
 * @returns {Py.WrittenRules & Py.WrittenRecord}
 */
export function writtenRules(encounter) {
  return typeof encounter.rules === "string" ? { preset: encounter.rules } : (encounter.rules ?? {});
}

/**
 * The preset and the value of every switch.
 * @param {{rules?: Py.WrittenRules | string}} encounter
 * @returns {Rules}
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
 * @param {Py.WrittenRecord} rules
 */
export function holds(when, rules) {
  return (
    when !== null &&
    Object.entries(when).every(([key, values]) => values.some((value) => value === rules[key]))
  );
}

/**
 * @param {string} record
 * @param {string} key
 */
export function fieldOf(record, key) {
  return /** @type {Field} */ (formData.fields[record].find((field) => field.key === key));
}
