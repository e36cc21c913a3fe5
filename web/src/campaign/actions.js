/** What can be done to a campaign and its rooms. */

import { plainText } from "../encounter/field-text.js";
import { isOn } from "../encounter/form-data.js";
import { titleOf } from "../encounter/summary.js";
import { engine } from "../engine/client.js";
import { putBackDeleted } from "../files/restore.js";
import { download, fileName } from "../parts/files.js";
import { toastDeletion } from "../parts/toasts.js";
import { addCampaign, loadCampaigns, nameOfCampaign, reviseCampaign } from "../store/campaigns.js";
import { removeRecord } from "../store/records.js";
import { listed, t } from "../words.js";
import { showStoredFight } from "../workspace/fights.js";
import { changeRooms, RoomDraft, roomIn } from "../workspace/room-draft.js";
import { roomOf } from "../workspace/rooms.js";
import { chooseCampaign, replaceDraft, showCampaign, workspace } from "../workspace/workspace.js";
import { makeChange } from "./changes.js";

/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */
/** @typedef {import("../workspace/fight-session.js").FightSession} FightSession */

/** @param {Py.Room} room */
export function nameOfRoom({ encounter }) {
  return plainText(encounter.name).trim() || t("campaign.unnamed_room");
}

/**
 * @param {Py.Room} room
 * @returns {string} empty if it has none
 */
export function foesOf({ encounter }) {
  const sides = encounter.sides.filter((side) => !isOn(side.players));
  return listed(sides.flatMap((side) => side.combatants ?? []).map(titleOf));
}

/**
 * The first that is still to be fought, after this one and then from the top.
 * @param {Py.Campaign} campaign
 * @param {string | null} [after]
 * @returns {Py.Room | undefined}
 */
export function nextRoom({ rooms }, after) {
  const place = rooms.findIndex((room) => room.id === after);
  return [...rooms.slice(place + 1), ...rooms.slice(0, Math.max(0, place))].find(
    (room) => !room.done && foesOf(room),
  );
}

/**
 * Whether a key's room was added before. Its notes may have been edited since, or its foes, but another level's
 * room of the same name differs in both.
 * @param {Py.Room[]} rooms
 * @param {Py.WrittenEncounter} keyed
 */
export function hasRoom(rooms, keyed) {
  /** @param {Py.WrittenEncounter} encounter */
  const foes = ({ sides }) =>
    sides
      .flatMap((side) => side.combatants ?? [])
      .map(({ name }) => name)
      .join();
  return rooms.some(
    ({ encounter }) =>
      encounter.name === keyed.name &&
      ((encounter.notes ?? "") === keyed.notes || (foes(keyed) !== "" && foes(encounter) === foes(keyed))),
  );
}

/**
 * Add encounters as rooms, under the campaign's rules and without their players.
 * @param {string} id
 * @param {Py.WrittenEncounter[]} encounters
 * @param {{at?: number, like?: Py.Room}} [placing] `like` has the other fields of a room that is being put back
 */
export function addRooms(id, encounters, { at = Number.POSITIVE_INFINITY, like } = {}) {
  return reviseCampaign(id, async ({ campaign }) => {
    // A restore may have put a deleted room back already.
    if (like && roomIn(campaign, like.id)) return {};
    const made = await engine.call("campaign.rooms", { campaign, encounters });
    const added = made.map((encounter) => ({ ...roomOf(encounter), ...like, encounter }));
    return { campaign: { ...campaign, rooms: campaign.rooms.toSpliced(at, 0, ...added) } };
  });
}

/**
 * @param {CampaignRecord} record
 * @param {Py.Room} room
 */
export async function removeRoom({ id, campaign }, room) {
  const at = campaign.rooms.indexOf(room);
  await changeRooms(id, (rooms) => rooms.filter((each) => each.id !== room.id));
  toastDeletion(t("saved.deleted", { name: nameOfRoom(room) }), () =>
    addRooms(id, [room.encounter], { at, like: room }),
  );
}

/**
 * @param {string} id
 * @param {Py.Room} room
 * @param {number} by
 */
export function moveRoom(id, room, by) {
  return changeRooms(id, (rooms) => {
    const from = rooms.findIndex((each) => each.id === room.id);
    return from < 0 ? rooms : rooms.toSpliced(from, 1).toSpliced(Math.max(0, from + by), 0, rooms[from]);
  });
}

/**
 * @param {Py.WrittenEncounter} like an encounter, for its rules
 * @param {Partial<Py.Campaign>} [fields]
 */
export async function beginCampaign(like, fields = {}) {
  await loadCampaigns();
  return addCampaign({ ...(await engine.call("campaign.new", { like })), ...fields });
}

/** @param {CampaignRecord} record */
export async function removeCampaign(record) {
  await removeRecord("campaigns", record.id);
  const others = (await loadCampaigns()).filter((each) => each.id !== record.id);
  showCampaign(others[0]?.id ?? null);
  toastDeletion(t("saved.deleted", { name: nameOfCampaign(record) }), async () => {
    await putBackDeleted("campaigns", { record, steps: [] });
    await loadCampaigns();
    showCampaign(record.id);
  });
}

/**
 * Write a fight's end into its campaign; or, with none, begin one with its party.
 * @param {string | undefined} id
 * @param {FightSession} session
 * @param {object} choices
 */
export async function finishFight(id, session, choices) {
  const { encounter } = session.record.save;
  const change = { ...choices, do: "fight", fight: session.record.id };
  const emptied = (await loadCampaigns()).find(
    ({ campaign }) => !campaign.journal.length && campaign.undone.at(-1)?.fight === change.fight,
  );
  const known = id ?? emptied?.id;
  const into = known ?? (await beginCampaign(encounter));
  try {
    await makeChange(into, change, session);
  } catch (error) {
    if (!known) await removeRecord("campaigns", into);
    throw error;
  }
  chooseCampaign(into);
}

/** @param {CampaignRecord} record */
export async function backToFight(record) {
  const { fighting } = record.campaign;
  if (!fighting) return;
  await showStoredFight(fighting.fight);
  const room = roomIn(record.campaign, fighting.room);
  if (room) replaceDraft(workspace.value.draft, new RoomDraft(record, room));
}

/** @param {CampaignRecord} record */
export async function downloadJournal(record) {
  const { text } = await engine.call("campaign.markdown", { campaign: record.campaign });
  download(fileName(nameOfCampaign(record), "md"), text, "text/markdown");
}
