/** A campaign as one file, with the fight that its party is in. */
import { engine } from "../engine/client.js";
import { download, fileName } from "../parts/files.js";
import { toast } from "../parts/toasts.js";
import { noteBackup } from "../store/backed-up.js";
import { loadCampaigns, nameOfCampaign } from "../store/campaigns.js";
import { loadRecord } from "../store/records.js";
import { FORMAT } from "../store/shapes.js";
import { t } from "../words.js";
import { settled, showCampaign } from "../workspace/workspace.js";
import { packed, unpacked, withFightMoved } from "./backup.js";
import { mergeRecord, Shelf } from "./merging.js";

/** @typedef {import("../store/shapes.js").Json} Json */

/** @param {import("../store/shapes.js").CampaignRecord} record */
export async function downloadCampaign(record) {
  await settled();
  const { fighting } = record.campaign;
  const fight = fighting && (await loadRecord("fights", fighting.fight));
  const file = {
    format: FORMAT,
    kind: "campaign",
    campaign: packed("campaigns", { record, steps: [] }),
    fight: fight ? packed("fights", fight) : null,
  };
  download(fileName(nameOfCampaign(record), "campaign.json"), JSON.stringify(file)).then((saved) =>
    saved ? noteBackup([record]) : undefined,
  );
}

/** @param {Json} file */
export async function openCampaignFile(file) {
  if (file.format > FORMAT) throw new Error(t("campaign.file_later"));
  // Python can say where a fault is.
  await engine.call("campaign.check", { campaign: file.campaign?.campaign ?? null });
  const incoming = unpacked("campaigns", file.campaign);
  const fight = file.fight && unpacked("fights", file.fight);
  if (!incoming || (file.fight && !fight)) throw new Error(t("campaign.file_broken"));
  const moved = new Map(fight ? [[fight.record.id, await mergeRecord("fights", fight)]] : []);
  const { id, outcome } = await (await Shelf.read("campaigns")).merge(withFightMoved(incoming, moved));
  await loadCampaigns();
  showCampaign(id);
  const beside = id !== incoming.record.id;
  toast(
    t(outcome === "known" ? "campaign.file_known" : beside ? "campaign.file_beside" : "campaign.file_added"),
  );
}
