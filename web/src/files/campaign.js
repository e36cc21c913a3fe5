/** A campaign as one file, with the fight that its party is in. */

import { engine } from "../engine/client.js";
import { download, fileName } from "../parts/files.js";
import { noteBackup } from "../store/backed-up.js";
import { campaignsSettled, nameOfCampaign } from "../store/campaigns.js";
import { loadRecord } from "../store/records.js";
import { t } from "../words.js";
import { settled, showCampaign } from "../workspace/workspace.js";
import { FILE_FORMAT, unpacked } from "./entries.js";
import { Outgoing } from "./outgoing.js";
import { mergeIn, tallyOf, tellOf } from "./restore.js";

/** @param {import("../store/shapes.js").CampaignRecord} record */
export async function downloadCampaign({ id }) {
  await Promise.all([settled(), campaignsSettled()]);
  const outgoing = await Outgoing.begin();
  const loaded = await loadRecord("campaigns", id);
  if (!loaded) throw new Error(t("campaign.gone"));
  const { record } = loaded;
  const fight = record.campaign.fighting && (await loadRecord("fights", record.campaign.fighting.fight));
  const file = {
    format: FILE_FORMAT,
    kind: "campaign",
    fight: fight ? outgoing.entryFor("fights", fight) : null,
    campaign: outgoing.entryFor("campaigns", loaded),
  };
  await outgoing.noteDescents();
  download(fileName(nameOfCampaign(record), "campaign.json"), JSON.stringify(file)).then((saved) =>
    saved ? noteBackup([record]) : undefined,
  );
}

/** @param {Record<string, any>} file as it was parsed, and not yet checked */
export async function openCampaignFile(file) {
  if (file.format > FILE_FORMAT) throw new Error(t("campaign.file_later"));
  // Python can say where a fault is.
  await engine.call("campaign.check", { campaign: file.campaign?.campaign ?? null });
  const incoming = unpacked("campaigns", file.campaign);
  const fight = file.fight && unpacked("fights", file.fight);
  if (!incoming || (file.fight && !fight)) throw new Error(t("campaign.file_broken"));
  const plan = await mergeIn({ campaigns: [incoming], fights: fight ? [fight] : [] });
  if (!plan) return;
  showCampaign(plan.places.get(`campaigns/${incoming.record.id}`) ?? null);
  const { added, updated } = tallyOf(plan);
  const outcome = t(
    updated ? "campaign.file_updated" : added ? "campaign.file_added" : "campaign.file_known",
  );
  tellOf(plan, plan.refused.length > 0 ? `${outcome} ${t("campaign.file_broken")}` : outcome);
}
