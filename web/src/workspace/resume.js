/** Laying the workspace out as it was left, and keeping it in step with other tabs. */

import { formData } from "../encounter/form-data.js";
import { engine } from "../engine/client.js";
import { onChange } from "../parts/signals.js";
import { toastError } from "../parts/toasts.js";
import { readPlace } from "../store/place.js";
import { lastChange } from "../store/records.js";
import { computed } from "../ui.js";
import { language } from "../words.js";
import { Draft } from "./draft.js";
import { FightSession } from "./fight-session.js";
import { arrange, draftOf, exampleDraft, warm, workspace } from "./workspace.js";

/**
 * Lay the workspace out as it was left. On a first visit that is the default example, with no fight yet.
 * @param {Promise<unknown>} dataLoaded the words and the form's data, which load while the database opens
 */
export async function resume(dataLoaded) {
  const [place] = await Promise.all([readPlace(), dataLoaded]);
  const [stored, fight] = await Promise.all([
    storedDraft(place),
    place.fight ? FightSession.load(place.fight) : null,
  ]);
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
  onChange(language, warm);
  onChange(lastChange, followOtherTab);
  onChange(
    computed(() => engine.status.state === "ready" && engine.status.generation),
    (generation) => generation && warm(),
  );
}

/** @param {import("../store/place.js").Place} place */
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
