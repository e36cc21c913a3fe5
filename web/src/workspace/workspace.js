import { localExamples } from "../encounter/form-data.js";
import { keepRules } from "../encounter/last-rules.js";
import { onChange } from "../parts/signals.js";
import { toastError } from "../parts/toasts.js";
import { writePlace } from "../store/place.js";
import { writesDone } from "../store/queue.js";
import { setAside } from "../store/records.js";
import { sameButForName } from "../store/shapes.js";
import { effect, signal } from "../ui.js";
import { Draft } from "./draft.js";
import { FightSession } from "./fight-session.js";
import { isRefusal } from "./python-copy.js";

/** @typedef {import("../store/place.js").Tab} Tab */

/**
 * @typedef {object} Workspace
 * @property {Tab} tab
 * @property {Draft} draft
 * @property {FightSession | null} fight
 * @property {string | null} campaign its id
 * @property {boolean} forPlayers whether the players' view is over the whole screen
 */

export const workspace = signal(/** @type {Workspace} */ ({}));

/** @type {(() => void)[]} */
let watching = [];

/** @param {Partial<Workspace>} change */
export function arrange(change) {
  workspace.value = { ...workspace.value, ...change };
  const { draft, fight } = workspace.value;
  for (const stop of watching) stop();
  watching = [onChange(draft.id, remember), keepRulesOf(draft)];
  if (fight) watching.push(onChange(fight.shown, remember));
  remember();
}

/**
 * An example, a link or an empty form is no choice of the referee's until it is edited.
 * @param {Draft} draft
 * @returns {() => void} stops following its changes
 */
function keepRulesOf(draft) {
  return effect(() => {
    if (draft.id.value || draft.room) keepRules(draft.encounter.value);
  });
}

function remember() {
  const { tab, draft, fight, campaign, forPlayers } = workspace.value;
  const id = draft.id.value;
  writePlace({
    tab,
    forPlayers,
    encounter: id,
    campaign,
    room: draft.room,
    unsaved: id || draft.room ? null : { encounter: draft.encounter.value, origin: draft.origin },
    // Until a new fight has begun, a reload goes back to the one before.
    ...(fight && !fight.begun ? {} : { fight: fight?.record.id ?? null }),
  });
}

/**
 * What the main view shows. It changes whenever the referee goes to another view, encounter or fight.
 * @param {Workspace} state
 */
export function viewKey({ tab, draft, fight }) {
  return [tab, tab === "fight" && fight ? fight.id : tab !== "campaign" && draft.key].join();
}

/** Resolves once every edit and step so far is stored. */
export async function settled() {
  const { draft, fight } = workspace.value;
  await Promise.all([draft.settled(), fight?.settled()]);
  await writesDone();
}

export function warm() {
  const { fight } = workspace.value;
  fight?.warm().catch((error) => cannotOpen(fight, error));
}

/**
 * @param {FightSession} session
 * @param {unknown} error
 */
async function cannotOpen(session, error) {
  if (!isRefusal(error)) return toastError(error);
  await setAside("fights", session.record.id);
  close(session.record.id);
}

/** @param {string} preset */
export function exampleDraft(preset) {
  const example = localExamples().find((each) => each.preset === preset) ?? localExamples()[0];
  return new Draft(example.encounter, "example");
}

/** @param {FightSession} session */
export function draftOf({ record }) {
  return new Draft(record.save.encounter, record.origin);
}

/**
 * Whether the form holds something other than what the fight was started from, its name aside.
 * @param {Workspace} state
 */
export function formDiffers({ draft, fight }) {
  const fought = fight?.record.save.encounter;
  return fought !== undefined && !sameButForName(fought, draft.encounter.value);
}

/** The seed of the form's encounter: that of its fight, or the one that its next fight will have. */
export function currentSeed() {
  const { draft, fight } = workspace.value;
  return fight?.begun && !formDiffers(workspace.value) ? fight.record.save.seed : draft.seed;
}

/** @param {boolean} forPlayers */
export function showPlayers(forPlayers) {
  arrange({ forPlayers });
}

/**
 * Put an encounter in the form. A fight in progress stays as it is.
 * @param {Draft} draft
 */
export function showDraft(draft) {
  arrange({ tab: "setup", draft });
}

/**
 * @param {Draft} old
 * @param {Draft} draft takes its place in the form, whichever view is shown
 */
export function replaceDraft(old, draft) {
  if (workspace.value.draft === old) arrange({ draft });
}

/** @param {string | null} campaign */
export function chooseCampaign(campaign) {
  arrange({ campaign });
}

/** @param {string | null} campaign */
export function showCampaign(campaign) {
  arrange({ tab: "campaign", campaign });
}

/** Go to the form, and have it point out all that stands in the way of a fight. */
export function showProblems() {
  const { refusals } = workspace.value.draft;
  refusals.value = refusals.value + 1;
  arrange({ tab: "setup" });
}

/**
 * Take a record out of the workspace, if it is there. A fight still has its own copy of its encounter.
 * @param {string} id
 */
export function close(id) {
  const { tab, draft, fight } = workspace.value;
  if (draft.id.value === id) arrange({ draft: new Draft(draft.encounter.value) });
  if (fight?.record.id === id) arrange({ tab: tab === "fight" ? "setup" : tab, fight: null });
}
