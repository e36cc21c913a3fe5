/** Opening and starting a campaign's rooms. */

import { blankEncounter } from "../encounter/edits.js";
import { formData } from "../encounter/form-data.js";
import { newId, newSeed } from "../parts/random.js";
import { t } from "../words.js";
import { startFight } from "./fights.js";
import { changeRooms, RoomDraft } from "./room-draft.js";
import { chooseCampaign, showDraft, workspace } from "./workspace.js";

/** @typedef {import("../store/shapes.js").Json} Json */
/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */

/**
 * @param {CampaignRecord} record
 * @param {Json} room
 */
function draftFor(record, room) {
  const { draft } = workspace.value;
  return draft.room?.campaign === record.id && draft.room.id === room.id
    ? draft
    : new RoomDraft(record, room);
}

/**
 * @param {CampaignRecord} record
 * @param {Json} room
 */
export function openRoom(record, room) {
  showDraft(draftFor(record, room));
}

/**
 * @param {CampaignRecord} record
 * @param {Json} room
 */
export function startRoom(record, room) {
  chooseCampaign(record.id);
  return startFight(draftFor(record, room));
}

/** @param {Json} encounter */
export const roomOf = (encounter) => ({ id: newId(), encounter, seed: newSeed(), done: false });

/**
 * An empty room needs no converting, so it can be made before Python is up.
 * @param {string} id
 */
export async function newRoom(id) {
  const record = await changeRooms(id, (rooms, { rules, options }) => {
    const most = formData.limits.campaign_rooms;
    if (rooms.length >= most) throw new Error(t("campaign.full", { most }));
    const { format, sides } = blankEncounter();
    return [...rooms, roomOf({ format, rules, ...options, sides })];
  });
  openRoom(record, record.campaign.rooms.at(-1));
}
