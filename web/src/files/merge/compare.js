/** Merging two copies of one record, part by part. */
import { same } from "../../store/shapes.js";
import { campaigns } from "./campaigns.js";
import { firstId } from "./copies.js";
import { descends, isDescent, joinDescents, NO_DESCENT, noteChanges, printsMatch, union } from "./descent.js";
import { creatures, encounters } from "./encounters.js";
import { fights } from "./fights.js";

/** @typedef {import("../../store/records.js").Kind} Kind */
/** @typedef {import("./copies.js").Copy} Copy */
/** @typedef {import("./copies.js").IsPlayed} IsPlayed */

/**
 * @typedef {object} Comparison
 * @property {Kind} kind
 * @property {Copy} ours
 * @property {Copy} theirs
 * @property {import("./copies.js").Values} values
 * @property {string[]} crossed the parts that both copies changed
 * @property {string[][]} disputed the parts that the referee must choose for, in groups that take one choice each
 */

/**
 * Every kind that a backup holds. Fights come before the campaigns that name them.
 * @type {Record<Kind, import("./copies.js").KindOfRecord>}
 */
export const KINDS = { encounters, fights, creatures, campaigns };
export const KIND_NAMES = /** @type {Kind[]} */ (Object.keys(KINDS));

/** @param {{updated: number | string}} record one from a file that was edited by hand may have its date as text */
const dateOf = ({ updated }) => new Date(updated).getTime();

/**
 * A record with its parts, and with its descent brought up to date.
 * @param {Kind} kind
 * @param {import("../../store/records.js").Loaded} loaded
 * @param {{descent?: unknown, original?: unknown} | undefined} known what was last noted of its descent
 * @param {IsPlayed} isPlayed
 * @returns {Copy}
 */
export function copyOf(kind, { record, steps }, known, isPlayed) {
  const original = { record: known?.original, steps: [] };
  const noted = original.record ? copyOf(kind, original, undefined, isPlayed).descent : known?.descent;
  const parts = KINDS[kind].parts({ record, steps }, isPlayed);
  const now = {
    ids: [firstId(record)],
    updated: dateOf(record),
    parts,
    entries: KINDS[kind].entries?.(record) ?? [],
  };
  return { record, steps, parts, descent: noteChanges(isDescent(noted) ? noted : NO_DESCENT, now) };
}

/**
 * @param {string} name
 * @param {Copy} ours
 * @param {Copy} theirs
 */
function agreeOn(name, ours, theirs) {
  const [a, b] = [ours.parts[name], theirs.parts[name]];
  return printsMatch(a?.print, b?.print) || same(a?.value, b?.value);
}

/**
 * @param {Copy} ours
 * @param {Copy} theirs
 */
export function areIdentical(ours, theirs) {
  return union(Object.keys(ours.parts), Object.keys(theirs.parts)).every((name) =>
    agreeOn(name, ours, theirs),
  );
}

/**
 * The copy whose version of a part descends from the other's. Null if neither does.
 * @param {string} name
 * @param {Copy} ours
 * @param {Copy} theirs
 */
function newerIn(name, ours, theirs) {
  if (agreeOn(name, ours, theirs) || descends(ours.descent, theirs.descent, name)) return ours;
  // A room that only an older file has may have been deleted here before descents were kept.
  const mayBeDeleted = theirs.untracked && !ours.parts[name] && theirs.record.updated < ours.descent.began;
  return descends(theirs.descent, ours.descent, name) && !mayBeDeleted ? theirs : null;
}

/**
 * @param {Kind} kind
 * @param {Copy} ours
 * @param {Copy} theirs
 * @returns {Promise<Comparison>}
 */
export async function compare(kind, ours, theirs) {
  const names = union(Object.keys(ours.parts), Object.keys(theirs.parts));
  const newer = new Map(names.map((name) => [name, newerIn(name, ours, theirs)]));
  const crossed = names.filter((name) => !newer.get(name));
  const decided = (await KINDS[kind].decide?.(crossed, ours, theirs)) ?? {};
  const open = crossed.filter((name) => !(name in decided));
  /** @type {string[][]} */
  let disputed = [];
  for (const name of open) {
    const tied = [name, ...(KINDS[kind].tiedTo?.(name, ours, theirs) ?? [])];
    const differing = tied.filter((each) => !agreeOn(each, ours, theirs));
    const overlapping = disputed.filter((group) => group.some((each) => differing.includes(each)));
    const joined = [...new Set([...differing, ...overlapping.flat()])];
    disputed = [...disputed.filter((group) => !overlapping.includes(group)), joined];
  }
  const values = Object.fromEntries(names.map((name) => [name, newer.get(name)?.parts[name]?.value]));
  return { kind, ours, theirs, values: { ...values, ...decided }, crossed, disputed };
}

/**
 * The record that a comparison comes to.
 * @param {Comparison} comparison
 * @param {IsPlayed} isPlayed
 * @param {string[]} [taken] the disputed parts that are taken from `theirs`
 * @returns {Promise<Copy & {changed: boolean}>} `changed` is false if it is just what `ours` was
 */
export async function merged(comparison, isPlayed, taken = []) {
  const { kind, ours, theirs, values, crossed, disputed } = comparison;
  const choices = Object.fromEntries(
    disputed.flat().map((name) => [name, (taken.includes(name) ? theirs : ours).parts[name]?.value]),
  );
  const built = KINDS[kind].build({ ...values, ...choices }, ours, theirs, isPlayed);
  const changed = !same(built.record, ours.record) || !same(built.steps, ours.steps);
  const { record, steps } = changed ? ((await KINDS[kind].settle?.(built)) ?? built) : ours;
  const parts = changed ? KINDS[kind].parts({ record, steps }, isPlayed) : ours.parts;
  const updated = changed ? Math.max(dateOf(ours.record) + 1, dateOf(theirs.record)) : ours.record.updated;
  const descent = joinDescents(ours.descent, theirs.descent, parts, [...crossed, ...disputed.flat()]);
  return { record: { ...record, updated }, steps, parts, descent, changed };
}
