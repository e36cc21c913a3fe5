/** Two values as a few lines each, which show only where they differ. */
import { isObject, same } from "../../store/shapes.js";
import { hasWords, t } from "../../words.js";

const MOST_LINES = 8;
const LONGEST_TEXT = 240;
/** How much of two long texts' common beginning is shown before they part. */
const LEAD_IN = 30;
const RECORDS = ["combatant", "attack", "side", "encounter"];

/**
 * @param {string} label
 * @param {unknown} ours
 * @param {unknown} theirs
 * @returns {import("./copies.js").Difference}
 */
export function differenceIn(label, ours, theirs) {
  const pairs = [...differingValues(ours, theirs, [])];
  return { label, ours: fewOf(pairs.map(([line]) => line)), theirs: fewOf(pairs.map(([, line]) => line)) };
}

/** @param {string[]} lines */
export function fewOf(lines) {
  const left = lines.length - MOST_LINES;
  return left > 1 ? [...lines.slice(0, MOST_LINES), t("merge.more", { left })] : lines;
}

/**
 * @param {any} a
 * @param {any} b
 * @param {string[]} place
 * @returns {Generator<[string, string]>}
 */
function* differingValues(a, b, place) {
  if (same(a, b)) return;
  const lists = [a, b].every((each) => Array.isArray(each) && each.every(isObject));
  if (lists || (isObject(a) && isObject(b))) {
    const [left, right] = lists ? [byName(a), byName(b)] : [a, b];
    if (same(left, right)) yield [textOf(a, 0), textOf(b, 0)];
    for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
      const labels = lists ? [key] : Array.isArray(left[key]) ? [] : [labelOf(key)];
      yield* differingValues(left[key], right[key], [...place, ...labels]);
    }
    return;
  }
  let shared = 0;
  while (typeof a === "string" && typeof b === "string" && a[shared] === b[shared]) shared += 1;
  const from = shared > LONGEST_TEXT / 2 ? shared - LEAD_IN : 0;
  const line = (/** @type {unknown} */ value) =>
    place.length
      ? t("merge.value", { place: place.join(" · "), value: textOf(value, from) })
      : textOf(value, from);
  yield [line(a), line(b)];
}

/** @param {{name?: unknown}[]} list */
function byName(list) {
  const names = list.map(({ name }) => String(name ?? ""));
  const isClear = (/** @type {string} */ name, /** @type {number} */ n) => name && names.indexOf(name) === n;
  return Object.fromEntries(
    names.map((name, n) => [isClear(name, n) ? name : `${name} #${n + 1}`.trim(), list[n]]),
  );
}

/** @param {string} key */
function labelOf(key) {
  const known = RECORDS.map((record) => `field.${record}.${key}`).find(hasWords);
  return known ? t(known) : key;
}

/**
 * @param {any} value
 * @param {number} from
 * @returns {string}
 */
function textOf(value, from) {
  if (value == null || value === "") return t("merge.none");
  if (typeof value === "boolean") return t(value ? "merge.yes" : "merge.no");
  if (Array.isArray(value)) return value.map((each) => textOf(each?.name ?? each, 0)).join(", ");
  if (isObject(value)) return value.count > 1 ? `×${value.count}` : t("merge.yes");
  const text = String(value);
  return `${from ? "…" : ""}${text.slice(from, from + LONGEST_TEXT)}${text.length > from + LONGEST_TEXT ? "…" : ""}`;
}
