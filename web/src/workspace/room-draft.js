/** A campaign's room in the form. The party stands in its first side, and only the rest is stored. */

import { changed, identity } from "../encounter/edits.js";
import { newId } from "../parts/random.js";
import { onChange } from "../parts/signals.js";
import { toastError } from "../parts/toasts.js";
import {
  campaigns,
  campaignsSettled,
  campaignWith,
  changeCampaign,
  loadCampaigns,
} from "../store/campaigns.js";
import { lastFork } from "../store/keep.js";
import { fitsForm, same, timeAfter } from "../store/shapes.js";
import { readNote } from "../store/tab-notes.js";
import { withBothEdits } from "../store/three-way.js";
import { Draft, withUnstoredEdit } from "./draft.js";
import { enterFight } from "./party-lock.js";
import { replaceDraft, showCampaign, workspace } from "./workspace.js";

/**
 * Those who go into the next room.
 * @param {Py.Campaign} campaign
 * @returns {Py.Member[]}
 */
export function present({ party }) {
  return party.filter(({ away, dead }) => !away && !dead);
}

/**
 * @param {Py.Campaign} campaign
 * @param {string | null} [id]
 * @returns {Py.Room | undefined}
 */
export function roomIn({ rooms }, id) {
  return rooms.find((room) => room.id === id);
}

/**
 * @param {Py.WrittenEncounter} encounter a room's
 * @param {Py.WrittenCombatant[]} combatants
 */
function withFirstSide(encounter, combatants) {
  const [first, ...others] = encounter.sides;
  return { ...encounter, sides: [{ ...first, combatants }, ...others] };
}

/**
 * A room as a whole encounter, with the party as it stands.
 * @param {Py.Campaign} campaign
 * @param {Pick<Py.Room, "encounter">} room
 */
export function withParty(campaign, room) {
  return withFirstSide(
    room.encounter,
    present(campaign).map(({ entry }) => entry),
  );
}

/**
 * @param {string} id the campaign's
 * @param {(rooms: Py.Room[], campaign: Py.Campaign) => Py.Room[]} change
 */
export function changeRooms(id, change) {
  return changeCampaign(id, ({ campaign }) => ({
    campaign: { ...campaign, rooms: change(campaign.rooms, campaign) },
  }));
}

/**
 * @param {string} id the campaign's
 * @param {string} room
 * @param {Partial<Py.Room>} fields
 */
export function changeRoom(id, room, fields) {
  return changeRooms(id, (rooms) => rooms.map((each) => (each.id === room ? { ...each, ...fields } : each)));
}

export class RoomDraft extends Draft {
  /** The room's encounter, as this tab last read or wrote it. */
  #base;

  /**
   * @param {import("../store/shapes.js").CampaignRecord} record
   * @param {Py.Room} room
   */
  constructor({ id, campaign }, room) {
    super(withParty(campaign, room));
    this.room = { campaign: id, id: room.id };
    this.done = room.done;
    this.seed = room.seed;
    this.#base = room.encounter;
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
    const note = readNote("room");
    const noted = note?.campaign === record.id && note.room === room.id && fitsForm(note.typed);
    const encounter = noted && withUnstoredEdit(note, room.encounter, record.updated);
    if (encounter) {
      draft.encounter.value = withParty(record.campaign, { encounter });
      await draft.edit((unchanged) => unchanged);
    }
    return draft;
  }

  /** @param {Py.WrittenSide} side */
  holdsParty(side) {
    return identity(side) === identity(this.encounter.value.sides[0]);
  }

  /** @param {(encounter: Py.WrittenEncounter) => Py.WrittenEncounter} change the party's side is put back first, whatever this does */
  edit(change) {
    return super.edit((before) => {
      const after = change(before);
      if (this.holdsParty(after.sides[0])) return after;
      const others = after.sides.filter((side) => !this.holdsParty(side));
      return changed(after, after, () => ({ ...after, sides: [before.sides[0], ...others] }));
    });
  }

  /** @type {Draft["note"]} */
  note() {
    const { campaign, id: room } = this.room;
    const typed = withFirstSide(this.encounter.value, []);
    return { name: "room", campaign, room, made: timeAfter(campaignWith(campaign)), typed, base: this.#base };
  }

  /** If another tab has changed the same thing, its version becomes a room of its own. */
  async store() {
    const typed = withFirstSide(this.encounter.value, []);
    /** @param {Py.Room} room */
    const edited = (room) => {
      const joined = withBothEdits(this.#base, typed, room.encounter);
      if (joined) return [{ ...room, encounter: joined }];
      lastFork.value = { kind: "rooms" };
      return [
        { ...room, encounter: typed },
        { ...room, id: newId() },
      ];
    };
    const { campaign, id } = this.room;
    try {
      await changeRooms(campaign, (rooms) =>
        rooms.flatMap((room) => (room.id === id ? edited(room) : [room])),
      );
      this.#base = typed;
    } catch (error) {
      toastError(error);
    }
  }

  /** Take up the party as it now is, and what has become of the room. */
  async follow() {
    if (this.writing) return;
    const record = campaignWith(this.room.campaign);
    const room = record && roomIn(record.campaign, this.room.id);
    if (!record || !room) return replaceDraft(this, new Draft(this.encounter.value));
    const now = withParty(record.campaign, room);
    this.done = room.done;
    this.seed = room.seed;
    this.#base = room.encounter;
    if (!same(now, this.encounter.value)) this.encounter.value = now;
  }

  /** @type {Draft["enter"]} */
  async enter(start) {
    await this.writing;
    await campaignsSettled();
    await this.follow();
    const record = campaignWith(this.room.campaign);
    if (!record) return;
    const [encounter, open] = [this.encounter.value, workspace.value.fight];
    let refusal = /** @type {unknown} */ (null);
    await start({ app_dice: record.campaign.app_dice }, (fight) =>
      enterFight(this.room, fight, encounter, open).catch((error) => {
        refusal = error;
        throw error;
      }),
    );
    if (!refusal) return;
    showCampaign(record.id);
    toastError(refusal);
  }
}

onChange(campaigns, () => {
  const { draft } = workspace.value;
  if (draft instanceof RoomDraft) draft.follow();
});
