/** Where the referee left off. A reload goes back to this tab's own place, a new tab to the latest of any. */
import { readSetting, writeSetting } from "./settings.js";
import { fitsForm, isObject, same } from "./shapes.js";
import { readNote, writeNote } from "./tab-notes.js";

/** @typedef {"campaign" | "setup" | "fight" | "odds"} Tab */
/** @typedef {{campaign: string, id: string}} RoomPlace */

/**
 * @typedef {object} Place
 * @property {Tab} tab
 * @property {string | null} encounter the id of the encounter in the form
 * @property {{encounter: Py.WrittenEncounter, origin: import("./shapes.js").Origin} | null} unsaved
 *   the encounter itself, if it has not been edited and so has no id
 * @property {RoomPlace | null} room if the encounter in the form is a campaign's
 * @property {string | null} campaign
 * @property {string | null} fight
 * @property {boolean} forPlayers
 */

/** @type {Tab[]} */
export const TABS = ["campaign", "setup", "fight", "odds"];

/** @type {Place} */
let place = {
  tab: "fight",
  encounter: null,
  unsaved: null,
  room: null,
  campaign: null,
  fight: null,
  forPlayers: false,
};

/** @param {unknown} id */
function idOrNull(id) {
  return typeof id === "string" ? id : null;
}

export async function readPlace() {
  const found = readNote("place") ?? (await readSetting("place"));
  if (!isObject(found)) return place;
  place = {
    tab: TABS.includes(found.tab) ? found.tab : "fight",
    encounter: idOrNull(found.encounter),
    unsaved: fitsForm(found.unsaved?.encounter) ? found.unsaved : null,
    room: idOrNull(found.room?.campaign) && idOrNull(found.room.id) ? found.room : null,
    campaign: idOrNull(found.campaign),
    fight: idOrNull(found.fight),
    forPlayers: found.forPlayers === true,
  };
  return place;
}

/** @param {Partial<Place>} change */
export function writePlace(change) {
  const next = { ...place, ...change };
  if (same(next, place)) return;
  place = next;
  writeSetting("place", place);
  writeNote("place", place);
}
