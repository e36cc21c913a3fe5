/** Which fight counts for a campaign's party. The rules are in `rules_core/campaign/lock.py`. */
import { engine } from "../engine/client.js";
import { campaigns, loadCampaigns, reviseCampaign } from "../store/campaigns.js";
import { loadRecord, removeRecord } from "../store/records.js";
import { close, workspace } from "./workspace.js";

/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */

/**
 * The record of the fight that the party is in, unless nothing has happened in it or it is gone.
 * @param {Py.Campaign} campaign
 * @param {import("./fight-session.js").FightSession | null} [open] its taps may not be stored yet
 */
export async function fightUnderWay({ fighting }, open = workspace.value.fight) {
  if (!fighting) return null;
  if (open && open.record.id === fighting.fight && (open.played || open.tapsWaiting)) return open.record;
  const loaded = await loadRecord("fights", fighting.fight);
  return loaded?.record.played ? loaded.record : null;
}

/**
 * Have Python change a campaign, telling it whether the party's fight is under way. A fight that was only
 * opened and so loses the lock is deleted, because it holds the party as it was.
 * @param {string} id
 * @param {(record: CampaignRecord, underWay: boolean) => Promise<Partial<CampaignRecord>>} revise
 * @param {import("./fight-session.js").FightSession | null} [open]
 */
export async function reviseParty(id, revise, open) {
  let idle = /** @type {string | undefined} */ (undefined);
  const record = await reviseCampaign(id, async (latest) => {
    const underWay = Boolean(await fightUnderWay(latest.campaign, open));
    idle = underWay ? undefined : latest.campaign.fighting?.fight;
    return revise(latest, underWay);
  });
  const { fighting, journal } = record.campaign;
  if (idle && idle !== fighting?.fight && idle !== journal.at(-1)?.fight) {
    close(idle);
    await removeRecord("fights", idle);
  }
  return record;
}

/**
 * Make a room's fight the one that counts.
 * @param {import("../store/place.js").RoomPlace} room
 * @param {string} fight
 * @param {Py.WrittenEncounter} encounter the fight's
 * @param {import("./fight-session.js").FightSession | null} [open] the fight that was on screen before it
 */
export function enterFight(room, fight, encounter, open) {
  const asked = { fight, room: room.id, party: encounter.sides[0].combatants };
  return reviseParty(
    room.campaign,
    async ({ campaign }, under_way) => ({
      campaign: await engine.call("campaign.enter", { ...asked, campaign, under_way }),
    }),
    open,
  );
}

/**
 * Pass the lock from one fight to another, or with null free the party.
 * @param {string} id the campaign's
 * @param {string} fight
 * @param {string | null} to
 */
export function handOver(id, fight, to) {
  return reviseCampaign(id, async ({ campaign }) => ({
    campaign: await engine.call("campaign.hand_over", { campaign, fight, to }),
  }));
}

/**
 * Free the party from the fight that it is in.
 * @param {CampaignRecord} record
 * @returns {Promise<() => Promise<unknown>>} what undoes that
 */
export async function discardResult({ id, campaign: { fighting, party } }) {
  if (fighting) await handOver(id, fighting.fight, null);
  return () =>
    reviseCampaign(id, async ({ campaign }) => ({
      campaign: await engine.call("campaign.resume", { campaign, fighting, party }),
    }));
}

/**
 * The campaign that a fight counts for, and its entry in the journal once it has been applied.
 * @param {string} fight
 * @returns {{record?: CampaignRecord, entry?: Py.JournalEntry}}
 */
export function claimOn(fight) {
  const chosen = workspace.value.campaign;
  // Two versions of a campaign may know the same fight.
  const all = (campaigns.value ?? []).toSorted((a, b) => Number(b.id === chosen) - Number(a.id === chosen));
  for (const record of all) {
    if (record.campaign.fighting?.fight === fight) return { record };
    const entry = record.campaign.journal.findLast((each) => each.fight === fight);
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
    if (campaign.fighting?.fight === from) await handOver(id, from, to);
  }
}
