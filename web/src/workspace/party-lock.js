/** Which fight counts for a campaign's party. */
import { campaigns, changeCampaign, loadCampaigns } from "../store/campaigns.js";
import { loadRecord, removeRecord } from "../store/records.js";
import { close, workspace } from "./workspace.js";

/** @typedef {import("../store/shapes.js").Json} Json */
/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */

/**
 * The record of the fight that the party is in, unless nothing has happened in it or it is gone.
 * @param {Json} campaign
 */
export async function fightUnderWay({ fighting }) {
  if (!fighting) return null;
  const open = workspace.value.fight;
  if (open && open.record.id === fighting.fight && (open.played || open.tapsWaiting)) return open.record;
  const loaded = await loadRecord("fights", fighting.fight);
  return loaded?.record.played
    ? /** @type {import("../store/shapes.js").FightRecord} */ (loaded.record)
    : null;
}

/**
 * A fight that was only opened holds the party as it was, so it must not be played later.
 * @param {string} id
 */
export async function dropIdleFight(id) {
  close(id);
  await removeRecord("fights", id);
}

/**
 * Point a campaign at another fight, or at none.
 * @param {string} id
 * @param {string} from
 * @param {string | null} to
 */
export function moveFighting(id, from, to) {
  return changeCampaign(id, ({ campaign }) => {
    const { fighting } = campaign;
    return fighting?.fight === from
      ? { campaign: { ...campaign, fighting: to && { ...fighting, fight: to } } }
      : {};
  });
}

/**
 * The campaign that a fight counts for, and its entry in the journal once it has been applied.
 * @param {string} fight
 * @returns {{record?: CampaignRecord, entry?: Json}}
 */
export function claimOn(fight) {
  const chosen = workspace.value.campaign;
  // Two versions of a campaign may know the same fight.
  const all = (campaigns.value ?? []).toSorted((a, b) => Number(b.id === chosen) - Number(a.id === chosen));
  for (const record of all) {
    if (record.campaign.fighting?.fight === fight) return { record };
    const entry = record.campaign.journal.findLast((/** @type {Json} */ each) => each.fight === fight);
    if (entry) return { record, entry };
  }
  return {};
}

/**
 * A room that is fought again from its start takes the place of the first try.
 * @param {string} from
 * @param {string} to
 */
export async function followRestart(from, to) {
  for (const { id, campaign } of await loadCampaigns()) {
    if (campaign.fighting?.fight === from) await moveFighting(id, from, to);
  }
}
