/** Opening and starting a campaign's rooms. */

import { blankEncounter } from "../encounter/edits.js";
import { formData } from "../encounter/form-data.js";
import { newId, newSeed } from "../parts/random.js";
import { onChange } from "../parts/signals.js";
import { toastError } from "../parts/toasts.js";
import { loadCampaigns } from "../store/campaigns.js";
import { computed } from "../ui.js";
import { t } from "../words.js";
import { Draft } from "./draft.js";
import { FightSession } from "./fight-session.js";
import { startFight } from "./fights.js";
import { changeRooms, RoomDraft, roomIn } from "./room-draft.js";
import { arrange, chooseCampaign, showDraft, warm, workspace } from "./workspace.js";

/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */

/**
 * @param {CampaignRecord} record
 * @param {Py.Room} room
 */
function draftFor(record, room) {
  const { draft } = workspace.value;
  return draft.room?.campaign === record.id && draft.room.id === room.id
    ? draft
    : new RoomDraft(record, room);
}

/**
 * @param {CampaignRecord} record
 * @param {Py.Room} room
 */
export function openRoom(record, room) {
  showDraft(draftFor(record, room));
}

/**
 * @param {CampaignRecord} record
 * @param {Py.Room} room
 */
export function startRoom(record, room) {
  chooseCampaign(record.id);
  return startFight(draftFor(record, room));
}

/** @param {Py.WrittenEncounter} encounter */
export const roomOf = (encounter) => ({ id: newId(), encounter, seed: newSeed(), done: false });

/**
 * An empty room needs no converting, so it can be made before Python is up.
 * @param {string} id
 */
export async function newRoom(id) {
  const record = await changeRooms(id, (rooms, { rules, options }) => {
    const most = formData.limits.campaign_rooms;
    if (rooms.length >= most) throw new Error(t("campaign.full", { most }));
    const { format, ground, sides } = blankEncounter();
    return [...rooms, roomOf({ format, rules, ...options, ground, sides })];
  });
  const { rooms } = record.campaign;
  openRoom(record, rooms[rooms.length - 1]);
}

/** The empty form that stands in for a room while the campaign has none to fight. */
let standIn = /** @type {Draft | null} */ (null);

/**
 * After a change of campaign, put the new one's room and fight in the place of the other's.
 * @param {string | null} id
 */
async function leaveOtherCampaign(id) {
  const { tab, draft, fight } = workspace.value;
  const staleDraft = draft.room ? draft.room.campaign !== id : draft === standIn && !draft.id.value;
  const staleFight = Boolean(fight?.record.room) && fight?.record.room?.campaign !== id;
  if (tab === "fight" || !(staleDraft || staleFight)) return;

  const record = (await loadCampaigns()).find((each) => each.id === id);
  const fighting = record?.campaign.fighting;
  const own = fighting ? await FightSession.load(fighting.fight) : null;
  const now = workspace.value;
  if (now.campaign !== id || now.draft !== draft || now.fight !== fight) return;

  if (staleDraft) {
    const toFight = record?.campaign.rooms.find((each) => !each.done);
    const room = record && (roomIn(record.campaign, fighting?.room) ?? toFight);
    standIn = new Draft(blankEncounter());
    arrange({ draft: record && room ? new RoomDraft(record, room) : standIn });
  }
  if (staleFight || !fight) {
    arrange({ fight: own, tab: now.tab === "fight" && !own ? "setup" : now.tab });
    warm();
  }
}

onChange(
  computed(() => workspace.value.campaign),
  (id) => leaveOtherCampaign(id).catch(toastError),
);
