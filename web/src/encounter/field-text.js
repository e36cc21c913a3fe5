/** Between what a field holds and the text in its box. What the text means is for Python to say. */
import { isObject } from "../store/shapes.js";
import { hasWords, t } from "../words.js";
import { isBlank } from "./form-data.js";
import { nameOf, SUBJECTS } from "./names.js";

/** @typedef {import("./form-data.js").Field} Field */

const NUMERIC_KINDS = ["whole", "wholes", "feet", "range", "distance", "hit_points", "amount", "uses"];

/** @param {unknown} value */
export function signed(value) {
  return typeof value === "number" && value >= 0 ? `+${value}` : plainText(value);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
export function plainText(value) {
  if (Array.isArray(value)) return value.map(plainText).join(", ");
  return isObject(value) ? JSON.stringify(value) : String(value ?? "");
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function textOf(key, value) {
  if (key === "bonus" && Array.isArray(value)) return value.map(signed).join("/");
  if (key === "range" && value === "touch") return t("setup.touch");
  if (key === "area" && isObject(value)) return Object.entries(value).map(areaText).join(", ");
  if (!Object.hasOwn(SUBJECTS, key)) return plainText(value);
  if (Array.isArray(value)) return value.map((word) => nameOf(key, plainText(word))).join(", ");
  if (!isObject(value)) return nameOf(key, plainText(value));
  return Object.entries(value)
    .filter(([, number]) => !isBlank(number))
    .map(([word, number]) => `${nameOf(key, word)} ${numberText(word, number)}`)
    .join(", ");
}

/**
 * Such as "cone 30", which Python reads back.
 * @param {[string, unknown]} area
 */
function areaText([shape, feet]) {
  return `${hasWords(`setup.shape.${shape}`) ? t(`setup.shape.${shape}`) : shape} ${plainText(feet)}`;
}

/**
 * One column of saves, or one resistance.
 * @param {string} word
 * @param {unknown} number
 */
function numberText(word, number) {
  if (number === "half") return t("setup.half");
  return ["fort", "ref", "will"].includes(word) ? signed(number) : plainText(number);
}

/**
 * What to store for typed text. A plain number becomes one, so that saved files read well.
 * @param {Field} field
 * @param {string} text
 * @param {unknown} before
 */
export function typedValue(field, text, before) {
  // A printed list of one bonus brings no iteratives, so editing must leave it a list.
  if (field.key === "bonus" && Array.isArray(before) && text) return text.split(/[/,、／]/);
  return NUMERIC_KINDS.includes(field.kind) && /^(0|-?[1-9]\d{0,8})$/.test(text) ? Number(text) : text;
}

/**
 * The class and natural sources of a `multi_attack` value.
 * @param {unknown} value
 * @returns {{class?: unknown, natural?: unknown}}
 */
export function sourcesOf(value) {
  return isObject(value) ? value : { class: value };
}

/**
 * @param {unknown} value
 * @param {"class" | "natural"} source
 * @param {string} text
 */
export function withSource(value, source, text) {
  const sources = { ...sourcesOf(value), [source]: text };
  if (!plainText(sources.natural)) return sources.class;
  return isBlank(sources.class)
    ? { natural: sources.natural }
    : { class: sources.class, natural: sources.natural };
}
