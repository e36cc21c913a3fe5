/** Encounters, fights, campaigns and backups as files. */

import { plainText } from "../encounter/field-text.js";
import { formData } from "../encounter/form-data.js";
import { callWithFile } from "../engine/files.js";
import { download, fileName, pickFile } from "../parts/files.js";
import { messageOf, toast } from "../parts/toasts.js";
import { noteBackup } from "../store/backed-up.js";
import { t } from "../words.js";
import { showCampaign } from "../workspace/workspace.js";
import { makeBackup, restoreBackup } from "./backup.js";
import { openCampaignFile } from "./campaign.js";
import { openEncounter, openFight } from "./opening.js";
import { report } from "./reports.js";

/** @typedef {import("../store/shapes.js").Json} Json */

const MEGABYTE = 1_000_000;
const LARGEST_BACKUP = 200 * MEGABYTE;
const BEGINS_AS_OURS = /^\s*\{[^{]*"kind"\s*:\s*"(backup|fight|campaign)"/;

/** @param {Json} encounter */
export function downloadEncounter(encounter) {
  download(fileName(plainText(encounter.name), "json"), `${JSON.stringify(encounter, null, 2)}\n`);
}

/** @param {Json} save */
export function downloadFight(save) {
  download(fileName(plainText(save.encounter.name), "fight.json"), JSON.stringify(save));
}

export async function downloadBackup() {
  const today = new Date().toLocaleDateString("sv");
  const backup = await makeBackup();
  const handed = download(`roundcaller-backup-${today}.json`, JSON.stringify(backup));
  handed.then((saved) => (saved ? noteBackup(backup.campaigns) : undefined));
}

/**
 * A backup or a fight as we wrote it. These may be far larger than an encounter, and need no Python.
 * @param {File} file
 */
async function readOurOwn(file) {
  const text = await file.text();
  try {
    const data = JSON.parse(text);
    return ["backup", "fight", "campaign"].includes(data.kind) ? data : null;
  } catch {
    if (!BEGINS_AS_OURS.test(text.slice(0, 200))) return null;
    if (!text.trimEnd().endsWith("}")) throw new Error(t("saved.cut_short", { size: sizeOf(file) }));
    // Python says where the fault is, but would call a file past an encounter's limit too large.
    if (file.size > formData.limits.file_bytes) throw new Error(t("saved.torn", { size: sizeOf(file) }));
    return null;
  }
}

/** @param {File} file */
function sizeOf({ size }) {
  return size < MEGABYTE ? `${Math.ceil(size / 1000)} kB` : `${(size / MEGABYTE).toFixed(1)} MB`;
}

/**
 * @param {File} file
 * @returns {Promise<any>}
 */
async function readJson(file) {
  const ours = file.size <= LARGEST_BACKUP && (await readOurOwn(file));
  if (ours) return ours;
  // UTF-16 takes two bytes a character; Python applies the exact limit.
  if (file.size > 2 * formData.limits.file_bytes) {
    throw new Error(
      t("saved.too_large", {
        encounter: formData.limits.file_bytes / MEGABYTE,
        backup: LARGEST_BACKUP / MEGABYTE,
      }),
    );
  }
  return callWithFile("setup.read_file", file);
}

/** @param {File} file */
async function open(file) {
  const data = await readJson(file);
  if (data?.kind === "fight") return openFight(data);
  if (data?.kind === "campaign") return openCampaignFile(data);
  if (data?.kind !== "backup") return openEncounter(data);
  const { added, known, renamed, damaged, beside } = await restoreBackup(data);
  const tally = { added, known: known + renamed, damaged };
  const told = t(damaged ? "saved.restored_damaged" : "saved.restored", tally);
  const text = renamed ? t("saved.restored_names", { told, renamed }) : told;
  if (!beside) return toast(text);
  const action = { label: t("campaign.open_it"), run: () => showCampaign(beside) };
  toast(t("campaign.backup_beside", { told: text }), { action });
}

/**
 * Ask for a file and open it, whichever kind it is.
 * @param {() => void} [onPicked]
 */
export async function chooseFile(onPicked) {
  const file = await pickFile(".json,.txt,application/json,text/plain");
  onPicked?.();
  report.value = null;
  await open(file).catch(
    (error) =>
      (report.value = { title: t("saved.cannot_open", { name: file.name }), text: messageOf(error) }),
  );
}
