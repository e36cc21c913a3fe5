/** How fights are merged. A fight's steps show its descent even in a file that has none written down. */
import { plainText } from "../../encounter/field-text.js";
import { same, sameButForName } from "../../store/shapes.js";
import { plainStep } from "../../store/steps.js";
import { t } from "../../words.js";
import { isRefusal, PythonCopy } from "../../workspace/python-copy.js";
import { firstId, nameOfCopy, pick } from "./copies.js";
import { areRelated, hashOf, partOf } from "./descent.js";
import { differenceIn } from "./differences.js";

/** @typedef {import("../../store/records.js").Loaded<FightRecord>} Loaded */
/** @typedef {import("../../store/shapes.js").FightRecord} FightRecord */
/** @typedef {{steps: unknown[], position: number}} Course */

/** For fights that are read without being opened on screen. */
export const scratch = new PythonCopy();

/** @param {FightRecord} record */
const nameOf = ({ name, save }) => name || plainText(save.encounter.name).trim() || t("saved.untitled");

/** @type {import("./copies.js").KindOfRecord<FightRecord>} */
export const fights = {
  nameOf,
  asCopy: (record) => ({ ...record, name: nameOfCopy(nameOf(record)), link: null, room: null }),
  key: ({ save }) => save.seed,
  check: ({ record, steps }) => scratch.open(record.save, steps),

  async isSame(stored, incoming) {
    if (!stored.record.played || !incoming.record.played) return false;
    const courses = await coursesOf(stored, incoming);
    return Boolean(courses && (holds(courses[0], courses[1]) || holds(courses[1], courses[0])));
  },

  parts: ({ record, steps }) => ({
    name: partOf(pick(record, ["name", "renamed"]), record.name),
    play: { value: { record, steps }, print: hashOf(textsOf(record, steps)) },
  }),

  build({ name, play }, ours) {
    if (play.steps === ours.steps) return { record: { ...ours.record, ...name }, steps: ours.steps };
    // A fight that was carried on from its own file has forgotten where it began.
    const beginning = pick(ours.record, ours.record.room ? ["origin", "room"] : []);
    return { record: { ...play.record, ...beginning, ...name, id: ours.record.id }, steps: play.steps };
  },

  async decide(crossed, ours, theirs) {
    /** @type {import("./copies.js").Values} */
    const decided = {};
    if (crossed.includes("name") && !areRelated(ours.descent, theirs.descent, "name")) {
      // The first release did not note when a name was given.
      const when = (/** @type {FightRecord} */ { name, renamed }) => Number(renamed) || (name ? 1 : 0);
      decided.name = (when(theirs.record) > when(ours.record) ? theirs : ours).parts.name.value;
    }
    const courses = crossed.includes("play") && (await coursesOf(ours, theirs));
    if (courses && continues(courses[0], courses[1])) decided.play = ours.parts.play.value;
    else if (courses && continues(courses[1], courses[0])) decided.play = theirs.parts.play.value;
    return decided;
  },

  differences: (disputed, ours, theirs) =>
    disputed.map((name) =>
      name === "name"
        ? differenceIn(t("merge.part.name"), nameOf(ours.record), nameOf(theirs.record))
        : { label: t("merge.part.play"), ours: progressOf(ours), theirs: progressOf(theirs) },
    ),
};

/**
 * @param {FightRecord} record
 * @param {Loaded["steps"]} steps
 */
function* textsOf({ save }, steps) {
  yield JSON.stringify([save.seed, save.position, { ...save.encounter, name: "" }]);
  for (const { step } of steps) yield typeof step === "string" ? step : JSON.stringify(step ?? null);
}

/** @param {Loaded} fight */
function progressOf({ record: { over, round, save } }) {
  return [
    t(over ? "saved.over" : "saved.in_progress", { round }),
    t("merge.taps", { count: save.position - 1 }),
  ];
}

/**
 * Whether a stored fight has all the steps that are in force in another, though it may have undone some.
 * @param {Loaded} stored
 * @param {Loaded} incoming
 */
export async function holdsFight(stored, incoming) {
  const courses = await coursesOf(stored, incoming);
  return Boolean(courses && holds(courses[0], courses[1]));
}

/**
 * Whether a fight from a file is a stored one, played on.
 * @param {Loaded} incoming
 * @param {Loaded} stored
 */
export async function carriesOn(incoming, stored) {
  const courses = await coursesOf(stored, incoming);
  return Boolean(courses && continues(courses[1], courses[0]));
}

/**
 * @param {Course} a
 * @param {Course} b
 */
function holds(a, b) {
  return b.steps.slice(0, b.position).every((step, n) => same(step, a.steps[n]));
}

/**
 * Whether `a` is `b` played on. If `b` has undone a step that stands in `a`, `b` may be the newer.
 * @param {Course} a
 * @param {Course} b
 */
function continues(a, b) {
  const undoneInB = a.position > b.position && same(a.steps[b.position], b.steps[b.position]);
  return a.position >= b.position && holds(a, b) && !undoneInB;
}

/**
 * The steps of two fights in one format. Null if they cannot be versions of one fight.
 * @param {Loaded} stored
 * @param {Loaded} incoming
 * @returns {Promise<Course[] | null>}
 */
async function coursesOf(stored, incoming) {
  const [ours, theirs] = [stored.record.save, incoming.record.save];
  if (ours.seed !== theirs.seed || !sameButForName(ours.encounter, theirs.encounter)) return null;
  if (!goByOneName(stored, incoming)) return null;
  const courses = [];
  for (const { record, steps } of [stored, incoming]) {
    // Python rewrites the steps of an older format as it opens them. Any that it refuses are compared as they are.
    const opening = ours.format === theirs.format ? null : scratch.open(record.save, steps);
    const update = await opening?.catch((error) => (isRefusal(error) ? null : Promise.reject(error)));
    courses.push(
      update?.steps.length ? update : { steps: steps.map(plainStep), position: record.save.position },
    );
  }
  return courses;
}

/**
 * A duplicate differs from its original only by name, so names may differ only between copies of one record.
 * @param {Loaded & {descent?: {ids: string[]}}} stored
 * @param {Loaded & {descent?: {ids: string[]}}} incoming
 */
function goByOneName(stored, incoming) {
  const idsOf = (/** @type {typeof stored} */ { record, descent }) => descent?.ids ?? [firstId(record)];
  if (idsOf(stored).some((id) => idsOf(incoming).includes(id))) return true;
  const name = nameOf(incoming.record);
  // A fight file has no id, and may have been saved before the fight was renamed.
  return (
    name === nameOf(stored.record) || (!incoming.record.id && name === nameOf({ ...stored.record, name: "" }))
  );
}
