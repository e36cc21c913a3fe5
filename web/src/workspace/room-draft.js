/** A campaign's room in the form. The party stands in its first side, and only the rest is stored. */

import { changed, identity } from "../encounter/edits.js";
import { onChange } from "../parts/signals.js";
import { toast, toastError } from "../parts/toasts.js";
import {
  campaigns,
  campaignsSettled,
  campaignWith,
  changeCampaign,
  loadCampaigns,
  typedButLost,
  typeInto,
} from "../store/campaigns.js";
import { fitsForm, same } from "../store/shapes.js";
import { t } from "../words.js";
import { Draft } from "./draft.js";
import { dropIdleFight, fightUnderWay } from "./party-lock.js";
import { replaceDraft, showCampaign, workspace } from "./workspace.js";

/** @typedef {import("../store/shapes.js").Json} Json */

/**
 * Those who go into the next room.
 * @param {Json} campaign
 * @returns {Json[]}
 */
export function present({ party }) {
  return party.filter((/** @type {Json} */ { away, dead }) => !away && !dead);
}

/**
 * @param {Json} campaign
 * @param {string | null} [id]
 * @returns {Json | undefined}
 */
export function roomIn({ rooms }, id) {
  return rooms.find((/** @type {Json} */ room) => room.id === id);
}

/**
 * @param {Json} encounter a room's
 * @param {Json[]} combatants
 */
function withFirstSide(encounter, combatants) {
  const [first, ...others] = encounter.sides;
  return { ...encounter, sides: [{ ...first, combatants }, ...others] };
}

/**
 * A room as a whole encounter, with the party as it stands.
 * @param {Json} campaign
 * @param {Json} room
 */
export function withParty(campaign, room) {
  return withFirstSide(
    room.encounter,
    present(campaign).map(({ entry }) => entry),
  );
}

/**
 * @param {string} id the campaign's
 * @param {(rooms: Json[], campaign: Json) => Json[] | Promise<Json[]>} change
 */
export function changeRooms(id, change) {
  return changeCampaign(id, async ({ campaign }) => ({
    campaign: { ...campaign, rooms: await change(campaign.rooms, campaign) },
  }));
}

/**
 * @param {Json} campaign
 * @param {string} room
 * @param {Json} fields
 */
function withRoomChanged(campaign, room, fields) {
  const rooms = campaign.rooms.map((/** @type {Json} */ each) =>
    each.id === room ? { ...each, ...fields } : each,
  );
  return { campaign: { ...campaign, rooms } };
}

/**
 * @param {string} id the campaign's
 * @param {string} room
 * @param {Json} fields
 */
export function changeRoom(id, room, fields) {
  return changeCampaign(id, ({ campaign }) => withRoomChanged(campaign, room, fields));
}

export class RoomDraft extends Draft {
  #unwritten = 0;

  /**
   * @param {import("../store/shapes.js").CampaignRecord} record
   * @param {Json} room
   */
  constructor({ id, campaign }, room) {
    super(withParty(campaign, room));
    this.room = { campaign: id, id: room.id };
    this.done = room.done;
    this.seed = room.seed;
  }

  /**
   * With any edit that a reload kept from reaching the database.
   * @param {import("../store/place.js").RoomPlace} place
   */
  static async open(place) {
    await loadCampaigns();
    const record = campaignWith(place.campaign);
    const room = record && roomIn(record.campaign, place.id);
    if (!record || !room) return null;
    const draft = new RoomDraft(record, room);
    const note = typedButLost("room", record);
    if (note?.room === place.id && fitsForm(note.encounter)) {
      draft.encounter.value = withParty(record.campaign, note);
      await draft.edit((unchanged) => unchanged);
    }
    return draft;
  }

  /** @param {Json} side */
  holdsParty(side) {
    return identity(side) === identity(this.encounter.value.sides[0]);
  }

  /** @param {(encounter: Json) => Json} change */
  async edit(change) {
    const before = this.encounter.value;
    let after = change(before);
    if (!this.holdsParty(after.sides[0])) {
      const others = after.sides.filter((/** @type {Json} */ side) => !this.holdsParty(side));
      after = changed(after, after, () => ({ ...after, sides: [before.sides[0], ...others] }));
    }
    this.encounter.value = after;
    this.history.note(before, after);
    const { campaign: id, id: room } = this.room;
    const typed = () => ({ encounter: withFirstSide(this.encounter.value, []) });
    this.#unwritten += 1;
    await typeInto("room", id, { room, ...typed() }, ({ campaign }) =>
      withRoomChanged(campaign, room, typed()),
    ).catch(toastError);
    this.#unwritten -= 1;
  }

  async settled() {
    await campaignsSettled();
  }

  /** Take up the party as it now is, and what has become of the room. */
  async follow() {
    if (this.#unwritten) return;
    const record = campaignWith(this.room.campaign);
    const room = record && roomIn(record.campaign, this.room.id);
    if (!record || !room) return replaceDraft(this, new Draft(this.encounter.value));
    const now = withParty(record.campaign, room);
    this.done = room.done;
    this.seed = room.seed;
    if (!same(now, this.encounter.value)) this.encounter.value = now;
  }

  /** @type {Draft["enter"]} */
  async enter(start) {
    const { campaign: id, id: room } = this.room;
    await campaignsSettled();
    await this.follow();
    const campaign = campaignWith(id)?.campaign;
    if (!campaign) return;
    const members = present(campaign).map((member) => member.id);
    const obstacle = (await fightUnderWay(campaign))
      ? "campaign.finish_first"
      : !members.length && "campaign.nobody";
    if (obstacle) {
      showCampaign(id);
      return toast(t(obstacle), { error: true });
    }
    if (campaign.fighting) await dropIdleFight(campaign.fighting.fight);
    const { app_dice } = campaign;
    await start({ app_dice }, (fight) =>
      changeCampaign(id, (record) => ({
        campaign: { ...record.campaign, fighting: { fight, room, members, app_dice } },
      })),
    );
  }
}

onChange(campaigns, () => {
  const { draft } = workspace.value;
  if (draft instanceof RoomDraft) draft.follow();
});
