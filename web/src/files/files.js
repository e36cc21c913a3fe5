/** Encounters, fights, campaigns and backups as files. */

import { plainText } from "../encounter/field-text.js";
import { formData } from "../encounter/form-data.js";
import { callWithFile } from "../engine/files.js";
import { download, fileName, pickFile } from "../parts/files.js";
import { messageOf, toast } from "../parts/toasts.js";
import { noteBackup } from "../store/backed-up.js";
import { dateOf } from "../store/campaigns.js";
import { t } from "../words.js";
import { makeBackup, namesOfLists, restoreBackup } from "./backup.js";
import { parseByLines } from "./backup-text.js";
import { openCampaignFile } from "./campaign.js";
import { openEncounter, openFight } from "./opening.js";
import { report, reportOverView } from "./reports.js";

const MEGABYTE = 1_000_000;
/** A file that does not begin as ours may be one whose keys another program has sorted. */
const LARGEST_UNKNOWN = 200 * MEGABYTE;
const BEGINS_AS_OURS = /^\s*\{[^{]*"kind"\s*:\s*"(backup|fight|campaign)"/;

/** @param {Py.WrittenEncounter} encounter */
export function downloadEncounter(encounter) {
  download(fileName(plainText(encounter.name), "json"), `${JSON.stringify(encounter, null, 2)}\n`);
}

/** @param {Py.FightFile} save */
export function downloadFight(save) {
  download(fileName(plainText(save.encounter.name), "fight.json"), JSON.stringify(save));
}

/** One that the store could not be read for says what it lacks, in its name and on screen. */
export async function downloadBackup() {
  const { text, lacks, saved } = await makeBackup();
  const warning = lacks.length > 0 ? `-INCOMPLETE-lacks-${lacks.join("-")}` : "";
  const name = `roundcaller-backup-${dateOf()}${warning}.json`;
  download(name, text).then((handed) => (handed && !warning ? noteBackup(saved) : undefined));
  if (!warning) return;
  report.value = {
    title: t("saved.incomplete"),
    text: t("saved.incomplete_about", { lists: namesOfLists(lacks) }),
  };
  // The notice is behind the Saved dialog, if that is open.
  toast(`${t("saved.incomplete")} ${report.value.text}`, { error: true });
}

/**
 * A backup, a campaign or a fight as we wrote it. These may be of any size, and need no Python.
 * @param {File} file
 */
async function readOurOwn(file) {
  const beginsAsOurs = BEGINS_AS_OURS.test(await file.slice(0, 200).text());
  if (!beginsAsOurs && file.size > LARGEST_UNKNOWN) return null;
  try {
    const data = await parseByLines(file);
    return ["backup", "fight", "campaign"].includes(data?.kind) ? data : null;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (!beginsAsOurs) return null;
    const ending = (await file.slice(-200).text()).trimEnd();
    if (!ending.endsWith("}")) throw new Error(t("saved.cut_short", { size: sizeOf(file) }));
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
  const ours = await readOurOwn(file);
  if (ours) return ours;
  // UTF-16 takes two bytes a character; Python applies the exact limit.
  if (file.size > 2 * formData.limits.file_bytes) {
    throw new Error(
      t("saved.too_large", {
        encounter: formData.limits.file_bytes / MEGABYTE,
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
  return data?.kind === "backup" ? restoreBackup(data) : openEncounter(data);
}

/**
 * Ask for a file and open it, whichever kind it is.
 * @param {() => void} [onPicked]
 */
export async function chooseFile(onPicked) {
  const file = await pickFile(".json,.txt,application/json,text/plain");
  onPicked?.();
  report.value = null;
  await open(file).catch((error) => {
    reportOverView({ title: t("saved.cannot_open", { name: file.name }), text: messageOf(error) });
  });
}
