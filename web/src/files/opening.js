/** Opening what a file holds. What is here already is shown again, not doubled. */

import { withoutBlankLists } from "../encounter/edits.js";
import { formData } from "../encounter/form-data.js";
import { engine } from "../engine/client.js";
import { toast, toastError } from "../parts/toasts.js";
import { loadRecord, reachableRecords } from "../store/records.js";
import { fightsStarted } from "../store/settings.js";
import { FORMAT, fitsForm, same } from "../store/shapes.js";
import { language, t } from "../words.js";
import { Draft } from "../workspace/draft.js";
import { namedSave } from "../workspace/fight-file.js";
import { FightSession } from "../workspace/fight-session.js";
import { showNewFight, showStoredFight } from "../workspace/fights.js";
import { showDraft, workspace } from "../workspace/workspace.js";
import { unpacked } from "./entries.js";
import { carriesOn, holdsFight, scratch } from "./merge/fights.js";
import { mergeIn, tellOf } from "./restore.js";

/** @typedef {import("../store/shapes.js").FightRecord} FightRecord */

/** @param {string} id */
export async function draftFor(id) {
  const { draft } = workspace.value;
  return draft.id.value === id ? draft : Draft.load(id);
}

/**
 * Show a file's fight. If it is here but has moved on since, the file's own point is one tap away.
 * @param {FightRecord[]} records the stored fights that hold it
 * @param {(record: FightRecord) => boolean} isAsInFile
 * @param {() => Promise<void>} begin
 */
async function resumeOr(records, isAsInFile, begin) {
  const record = records.find(isAsInFile) ?? records[0];
  if (!record || !(await showStoredFight(record.id))) return begin();
  if (isAsInFile(record)) return;
  const action = { label: t("saved.as_in_file"), run: () => begin().catch(toastError) };
  toast(t("saved.moved_on"), { action });
}

/** @param {Py.FightFile} save */
export async function openFight(save) {
  const incoming = unpacked("fights", { id: "", format: FORMAT, updated: 0, name: "", save });
  const holders = [];
  let ancestor = null;
  for (const { id, save: ours } of incoming ? await reachableRecords("fights") : []) {
    const stored = ours.seed === save.seed && (await loadRecord("fights", id));
    if (!stored || !incoming) continue;
    if (await holdsFight(stored, incoming)) holders.push(stored.record);
    else if (stored.record.played && (await carriesOn(incoming, stored))) ancestor ??= stored.record;
  }
  if (holders.length === 0 && ancestor && incoming && (await bringUpToDate(ancestor, incoming))) return;
  await resumeOr(
    holders,
    (record) => record.save.position === save.position,
    () => showNewFight(FightSession.begin({ origin: "own" }, { save })),
  );
}

/**
 * Replace a stored fight with a file's later point of it, and show that.
 * @param {import("../store/shapes.js").FightRecord} ancestor
 * @param {import("../store/records.js").Loaded} later
 * @returns {Promise<boolean>} false if the stored one has been to that point and gone back from it
 */
async function bringUpToDate({ tail: _tail, ...ancestor }, { record: { save, length }, steps }) {
  const { view } = await scratch.open(save, steps);
  const facts = { length, round: view.round, over: view.over, view: null, updated: Date.now() };
  const record = { ...ancestor, ...facts, save: { ...save, encounter: ancestor.save.encounter } };
  const plan = await mergeIn({ fights: [{ record, steps }] });
  if (!plan?.changes.size) return false;
  await showStoredFight(ancestor.id);
  tellOf(plan, t("saved.fight_updated"));
  return true;
}

/**
 * An encounter with its seed stands for a link "from the start", and so opens as a fight.
 * @param {Py.WrittenEncounter} encounter
 * @param {number} seed
 */
async function openStart(encounter, seed) {
  const records = (await reachableRecords("fights")).filter(
    (record) =>
      record.save.seed === seed &&
      [record.save, namedSave(record)].some((save) => same(save.encounter, encounter)),
  );
  const beginning = { encounter, seed, roller: await fightsStarted() };
  await resumeOr(
    records,
    (record) => !record.played,
    () => showNewFight(FightSession.begin({ origin: "link" }, beginning)),
  );
}

/**
 * An encounter with mistakes in it still opens, so that they can be put right at their fields.
 * @param {any} written
 */
export async function openEncounter(written) {
  const data = withoutBlankLists(written);
  const { limits } = formData;
  const size = (/** @type {Py.WrittenSide[]} */ sides) =>
    sides.flatMap((side) => side.combatants ?? []).length;
  const showable =
    fitsForm(data) && data.sides.length <= limits.sides && size(data.sides) <= limits.combatants;
  if (!showable || Number(data.format) > FORMAT)
    await engine.call("link.check_encounter", { encounter: data });
  const { seed: given, ...encounter } = data;
  const seed = given === undefined ? null : await engine.call("link.check_seed", { seed: given });
  if (seed !== null && (await isPlayable(encounter))) return openStart(encounter, seed);
  const draft = await draftHolding(encounter);
  draft.seed = seed ?? draft.seed;
  showDraft(draft);
}

/** @param {Py.WrittenEncounter} encounter */
async function isPlayable(encounter) {
  const { problems } = await engine.call("setup.check", { encounter, lang: language.value });
  return problems.length === 0;
}

/** @param {Py.WrittenEncounter} encounter */
async function draftHolding(encounter) {
  const record = (await reachableRecords("encounters")).find((each) => same(each.encounter, encounter));
  const known = record && (await draftFor(record.id));
  if (known) return known;
  const draft = new Draft(encounter);
  await draft.edit((unchanged) => unchanged);
  return draft;
}
