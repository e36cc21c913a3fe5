/** What can be done to a saved encounter or fight. */

import { withField } from "../encounter/edits.js";
import { plainText } from "../encounter/field-text.js";
import { downloadEncounter, downloadFight } from "../files/files.js";
import { KINDS } from "../files/merge/compare.js";
import { draftFor } from "../files/opening.js";
import { putBackDeleted } from "../files/restore.js";
import { newId } from "../parts/random.js";
import { toastDeletion } from "../parts/toasts.js";
import { showEmptyForm } from "../setup/beginnings.js";
import { campaigns, loadCampaigns, nameOfCampaign } from "../store/campaigns.js";
import { keep } from "../store/keep.js";
import { loadRecord, removeRecord } from "../store/records.js";
import { t } from "../words.js";
import { fightFile } from "../workspace/fight-file.js";
import { FightSession } from "../workspace/fight-session.js";
import { showStoredFight, showTab, startFight } from "../workspace/fights.js";
import { close, showDraft, workspace } from "../workspace/workspace.js";

/** @typedef {import("../store/shapes.js").Records[Kind]} Saved */
/** @typedef {"encounters" | "fights"} Kind */

/** @param {Saved} record */
export function nameOf(record) {
  const [own, encounter] =
    "encounter" in record ? ["", record.encounter] : [record.name, record.save.encounter];
  return own || plainText(encounter.name).trim() || t("saved.untitled");
}

/**
 * The name of the campaign whose party is in this fight, if it has a result that is yet to be applied.
 * @param {{id?: string, played?: boolean}} record
 */
export function partyIn({ id, played }) {
  const record = played && campaigns.value?.find(({ campaign }) => campaign.fighting?.fight === id);
  return record ? nameOfCampaign(record) : undefined;
}

/**
 * @param {Kind} kind
 * @param {string} id
 */
export async function open(kind, id) {
  if (kind === "fights") return void (await showStoredFight(id));
  const draft = await draftFor(id);
  if (draft) showDraft(draft);
}

/** @param {string} id a prepared encounter's */
export async function start(id) {
  const draft = await draftFor(id);
  if (draft) await startFight(draft);
}

/**
 * @param {Kind} kind
 * @param {string} id
 * @param {string} name
 */
export async function rename(kind, id, name) {
  if (kind === "encounters")
    return (await draftFor(id))?.edit((encounter) => withField(encounter, "name", name));
  const opened = workspace.value.fight?.record.id === id ? workspace.value.fight : null;
  await (opened ?? (await FightSession.load(id)))?.rename(name);
  await opened?.warm();
}

/**
 * @param {Kind} kind
 * @param {string} id
 */
export async function duplicate(kind, id) {
  const loaded = await loadRecord(kind, id);
  if (!loaded) return;
  const { record, steps } = loaded;
  await keep(kind, { ...KINDS[kind].asCopy(record), id: newId(), updated: Date.now() }, steps);
}

/**
 * @param {Kind} kind
 * @param {string} id
 */
export async function remove(kind, id) {
  const loaded = await loadRecord(kind, id);
  if (!loaded) return;
  if (kind === "fights") await loadCampaigns();
  const campaign = partyIn(loaded.record);
  const { tab, draft, fight } = workspace.value;
  const wasOpen = draft.id.value === id || fight?.record.id === id;
  if (draft.id.value === id && tab !== "fight") showEmptyForm();
  close(id);
  await removeRecord(kind, id);

  const undo = async () => {
    await putBackDeleted(kind, loaded);
    if (!wasOpen) return;
    await open(kind, id);
    showTab(tab);
  };
  toastDeletion(
    t(campaign ? "campaign.deleted_fight" : "saved.deleted", { name: nameOf(loaded.record), campaign }),
    undo,
  );
}

/**
 * @param {Kind} kind
 * @param {string} id
 */
export async function saveAsFile(kind, id) {
  const loaded = await loadRecord(kind, id);
  if (!loaded) return;
  const { record, steps } = loaded;
  if ("encounter" in record) downloadEncounter(record.encounter);
  else downloadFight(fightFile(record, steps));
}
