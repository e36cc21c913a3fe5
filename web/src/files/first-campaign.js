/** Before campaigns, "the party" was that of the last fight. It and the encounters become a first campaign. */

import { formData, isOn } from "../encounter/form-data.js";
import { engine } from "../engine/client.js";
import { newId } from "../parts/random.js";
import { toast } from "../parts/toasts.js";
import { addCampaign, dateOf } from "../store/campaigns.js";
import { storageTrouble } from "../store/database.js";
import { listRecords, loadRecord, putDamaged } from "../store/records.js";
import { readSetting, writeSetting } from "../store/settings.js";
import { fitsForm, same } from "../store/shapes.js";
import { t } from "../words.js";
import { isRefusal } from "../workspace/python-copy.js";
import { chooseCampaign, showCampaign, workspace } from "../workspace/workspace.js";
import { scratch } from "./merge/fights.js";

/** @typedef {import("../store/shapes.js").FightRecord} FightRecord */
/** @typedef {{party: any, fights: FightRecord[], encounters: import("../store/shapes.js").EncounterRecord[]}} Kept */

/** @param {Py.WrittenEncounter} encounter */
function castOf({ sides }) {
  const players = sides.filter((side) => isOn(side.players));
  return players.flatMap((side) => side.combatants ?? []).map((each) => each.name);
}

/**
 * An example's characters stay the example's, however its rules and foes were edited.
 * @param {FightRecord} fight
 */
function hasOwnParty({ played, origin, save }) {
  const cast = castOf(save.encounter);
  const borrowed = formData.examples.some((example) => same(castOf(example.encounter), cast));
  return played && origin === "own" && cast.length > 0 && !borrowed;
}

/**
 * The same party always gives the same campaign, so making it twice adds nothing.
 * @param {Kept} kept
 * @param {(fight: string) => Promise<import("../store/records.js").Loaded | null>} load
 * @returns {Promise<{id: string, updated: number, campaign: Py.Campaign} | null>} null if the referee had no party of their own
 */
export async function firstCampaign({ party: noted, fights, encounters }, load) {
  const party = fitsForm(noted) && noted.own ? noted : null;
  // The party was noted a moment after each tap, so the fight may be the newer.
  const last = fights
    .toSorted((a, b) => b.updated - a.updated)
    .find((fight) => hasOwnParty(fight) && !(fight.updated < party?.updated));
  if (!party && !last) return null;
  const when = Number(party?.updated ?? last?.updated) || 0;
  const fought = new Set(fights.filter(({ over }) => over).map(({ source }) => source));
  const rooms = encounters
    .toSorted((a, b) => a.updated - b.updated)
    .map(({ id, encounter }) => ({ id, encounter, fought: fought.has(id) }));
  const asked = { party, encounters: rooms, seed: when, on: dateOf(when) };
  const fight = last && (await load(last.id));
  const fromFight =
    fight &&
    (await scratch
      .persist(async () => {
        await scratch.open(fight.record.save, fight.steps);
        return scratch.call("campaign.first", { ...asked, fight: { id: last.id, source: last.source } });
      })
      .catch((error) => (isRefusal(error) ? null : Promise.reject(error))));
  if (!fromFight && !party) return null;
  return {
    id: `first-${when}`,
    updated: when,
    campaign: fromFight || (await engine.call("campaign.first", asked)),
  };
}

/**
 * A party that cannot be read is set aside, as any damaged record is.
 * @param {unknown} error
 * @param {unknown} party
 */
async function setPartyAside(error, party) {
  if (!isRefusal(error)) throw error;
  await putDamaged({ id: newId(), kind: "campaigns", record: party, steps: [], found: Date.now() });
  return null;
}

/** Nothing that was stored is changed, so if this is cut off it simply runs again at the next start. */
export async function migrate() {
  const [party, fights, encounters] = await Promise.all([
    readSetting("party"),
    listRecords("fights"),
    listRecords("encounters"),
  ]);
  if (storageTrouble.value) return;
  const first = await firstCampaign({ party, fights, encounters }, (id) => loadRecord("fights", id)).catch(
    (error) => setPartyAside(error, party),
  );
  if (first) await addCampaign(first.campaign, first.id);
  if (first && !workspace.value.campaign) chooseCampaign(first.id);
  if (storageTrouble.value) return;
  await writeSetting("unmigrated", null);
  if (first)
    toast(t("campaign.migrated"), {
      action: { label: t("campaign.see_it"), run: () => showCampaign(first.id) },
    });
}
