/** Numbers as the odds show them. */
import { language, t } from "../words.js";

/** @typedef {Py.Estimate} Estimate */

/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/**
 * @param {number} value
 * @param {number} [digits] after the point
 */
export function number(value, digits = 0) {
  const key = `${language.value} ${digits}`;
  const format =
    formats.get(key) ??
    new Intl.NumberFormat(language.value, { minimumFractionDigits: digits, maximumFractionDigits: digits });
  formats.set(key, format);
  return format.format(value).replace("-", "−");
}

/**
 * Rounding never turns a chance into a certainty.
 * @param {number} share
 * @param {number} [digits]
 */
export function percent(share, digits = 1) {
  const least = 10 ** -digits;
  if (share > 0 && share * 100 < least / 2) return `<${number(least, digits)}%`;
  if (share < 1 - 1e-12 && share * 100 >= 100 - least / 2) return `>${number(100 - least, digits)}%`;
  return `${number(share * 100, digits)}%`;
}

/**
 * A share of the fights played, with no more digits than it deserves. No run of fights proves "never".
 * @param {number} share
 */
export function roughly(share) {
  if (share < 0.01 || share > 0.99) return share < 0.5 ? `<${percent(0.01, 0)}` : `>${percent(0.99, 0)}`;
  return percent(share, share < 0.1 || share > 0.9 ? 1 : 0);
}

/** @param {Estimate} estimate */
export function interval({ low, high }) {
  return t("odds.range", { low: number(low * 100, 1), high: `${number(high * 100, 1)}%` });
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function signed(value, digits) {
  const size = number(Math.abs(value), digits);
  return Number(size) === 0 ? size : `${value > 0 ? "+" : "−"}${size}`;
}
