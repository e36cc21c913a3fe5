/** Laying the workspace out as it was left, and keeping it in step with other tabs. */

import { formData } from "../encounter/form-data.js";
import { engine } from "../engine/client.js";
import { onChange } from "../parts/signals.js";
import { toastError } from "../parts/toasts.js";
import { ifUnread, storageTrouble } from "../store/database.js";
import { readPlace } from "../store/place.js";
import { lastChange, listRecords } from "../store/records.js";
import { computed } from "../ui.js";
import { language } from "../words.js";
import { Draft } from "./draft.js";
import { FightSession } from "./fight-session.js";
import { showStoredFight } from "./fights.js";
import { arrange, chooseCampaign, draftOf, exampleDraft, warm, workspace } from "./workspace.js";

/** @typedef {import("../store/place.js").Place} Place */

/** Where the referee left off, if the page had to start without its store. */
let missed = /** @type {Place | null} */ (null);

/**
 * Lay the workspace out as it was left. On a first visit that is the default example, with no fight yet.
 * @param {Promise<unknown>} dataLoaded the words and the form's data, which load while the database opens
 */
export async function resume(dataLoaded) {
  const [place] = await Promise.all([readPlace(), dataLoaded]);
  await layOut(place);
  onChange(language, warm);
  onChange(lastChange, followOtherTab);
  onChange(
    computed(() => engine.status.state === "ready" && engine.status.generation),
    (generation) => generation && warm(),
  );
}

/** @param {Place} place */
async function layOut(place) {
  const [stored, fight] = await Promise.all([
    storedDraft(place).catch(ifUnread(null)),
    place.fight ? FightSession.load(place.fight).catch(ifUnread(null)) : null,
  ]);
  missed = storageTrouble.value && !fight ? place : null;
  const unsaved = place.unsaved && new Draft(place.unsaved.encounter, place.unsaved.origin);
  const draft = stored ?? unsaved ?? (fight ? draftOf(fight) : exampleDraft(formData.default_preset));
  arrange({
    tab: place.tab,
    draft,
    fight,
    campaign: place.campaign,
    forPlayers: place.forPlayers && fight !== null,
  });
  warm();
}

/** Once the store answers, put back what the page had to start without, unless the example has been used. */
export async function resumeAfterTrouble() {
  const place = missed;
  const latest =
    place && (await listRecords("fights")).find(({ played, origin }) => played && origin !== "sample");
  missed = null;
  const { tab, draft, fight } = workspace.value;
  const untouched = !draft.id.value && !draft.room && !fight?.played && !fight?.tapsWaiting;
  if (place && untouched && tab === place.tab && (!fight || fight.record.origin === "example")) {
    if (place.encounter || place.room) await layOut(place);
    else if (latest && tab === "fight") await showStoredFight(latest.id);
  }
  await chooseSomeCampaign();
}

/** A place that was noted while the store could not be read names no campaign, though there may be some. */
export async function chooseSomeCampaign() {
  if (workspace.value.campaign) return;
  const [latest] = await listRecords("campaigns");
  if (latest && !workspace.value.campaign) chooseCampaign(latest.id);
}

/** @param {Place} place */
async function storedDraft({ encounter, room }) {
  if (room) return (await import("./room-draft.js")).RoomDraft.open(room);
  return encounter ? Draft.recover(encounter) : null;
}

/** @param {{kind: string, id: string, elsewhere: boolean}} change */
function followOtherTab({ id, elsewhere }) {
  if (!elsewhere) return;
  const { draft, fight } = workspace.value;
  if (draft.id.value === id) draft.follow();
  if (fight?.record.id === id) fight.follow().catch(toastError);
}
