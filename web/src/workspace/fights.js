/** Starting, restarting and reopening fights. */

import { formData } from "../encounter/form-data.js";
import { newSeed } from "../parts/random.js";
import { onChange } from "../parts/signals.js";
import { toastError } from "../parts/toasts.js";
import { ifUnread } from "../store/database.js";
import { loadRecord, removeRecord } from "../store/records.js";
import { fightsStarted, raiseFightsStarted } from "../store/settings.js";
import { same, sameButForName } from "../store/shapes.js";
import { language } from "../words.js";
import { Draft } from "./draft.js";
import { FightSession } from "./fight-session.js";
import { isRefusal } from "./python-copy.js";
import {
  arrange,
  currentSeed,
  draftOf,
  exampleDraft,
  formDiffers,
  showProblems,
  warm,
  workspace,
} from "./workspace.js";

/** @typedef {import("../store/place.js").Tab} Tab */
/** @typedef {import("./workspace.js").Workspace} Workspace */

/** @param {Tab} tab */
export function showTab(tab) {
  const { draft, fight } = workspace.value;
  // A room changes with its party, which is no reason to leave the fight that changed the party.
  const inProgress = fight?.played && (!fight.record.over || draft.room);
  if (tab === "fight" && draft.done) arrange({ tab: fight ? tab : "setup" });
  else if (tab === "fight" && (!fight || (formDiffers(workspace.value) && !inProgress))) startFight();
  else if (tab === "fight" && awaitsNewName(workspace.value)) startUnderNewName();
  else arrange({ tab });
}

/**
 * Whether the encounter was renamed before anything happened in its fight, which has no name of its own.
 * @param {Workspace} state
 */
function awaitsNewName({ draft, fight }) {
  const untouched = fight?.begun && !fight.played && !fight.tapsWaiting && !fight.record.name;
  return untouched && !same(fight.record.save.encounter.name, draft.encounter.value.name);
}

function startUnderNewName() {
  workspace.value.draft.seed = currentSeed();
  startFight();
}

/**
 * Start a fight from an encounter, by default the form's. If it is refused, the form shows why.
 * @param {Draft} [draft]
 */
export function startFight(draft = workspace.value.draft) {
  return draft.enter((custom, claim) => begin(draft, custom, claim));
}

/**
 * @param {Draft} draft
 * @param {{app_dice?: boolean}} custom
 * @param {(fight: string) => Promise<unknown>} [claim]
 */
async function begin(draft, custom, claim) {
  const { seed, origin } = draft;
  const encounter = draft.encounter.value;
  const facts = {
    origin,
    source: draft.id.value,
    room: draft.room,
    save: { encounter, seed },
    view: knownPicture(encounter, seed),
  };
  const beginning = fightsStarted().then(async (roller) => {
    await claim?.(session.record.id);
    return { encounter, seed, roller, ...custom };
  });
  /** @type {FightSession} */
  const session = FightSession.begin(facts, beginning);
  try {
    await showNewFight(session, draft);
    draft.seed = newSeed();
  } catch (error) {
    if (!isRefusal(error)) toastError(error);
    if (workspace.value.draft === draft) showProblems();
  }
}

/**
 * The build has drawn the start of the default example, so a first visit need not wait for Python to see it.
 * @param {Py.WrittenEncounter} encounter
 * @param {number} seed
 */
function knownPicture(encounter, seed) {
  const example = exampleDraft(formData.default_preset);
  const matches = seed === example.seed && same(encounter, example.encounter.value);
  return matches ? formData.first_picture[language.value] : null;
}

/**
 * A fight that is opened and dropped unplayed does not use up a player's turn to roll.
 * @param {FightSession} session
 */
function countWhenPlayed(session) {
  const stop = onChange(session.shown, async () => {
    if (!session.played) return;
    stop();
    await raiseFightsStarted(session.record.roller + 1);
  });
}

/**
 * Show a fight that is just beginning. If it cannot begin, put back the one before and reject.
 * @param {FightSession} session
 * @param {Draft} [draft] what the form should hold; by default the fight's own encounter
 */
export async function showNewFight(session, draft) {
  const before = workspace.value;
  countWhenPlayed(session);
  arrange({ tab: "fight", fight: session, forPlayers: false, draft: draft ?? before.draft });
  try {
    await session.ready;
  } catch (error) {
    if (workspace.value.fight === session) putBack(before);
    throw error;
  }
  if (!draft && workspace.value.draft === before.draft) arrange({ draft: draftOf(session) });
  if (before.fight) dropIfUnplayed(before.fight);
}

/** @param {Workspace} before */
function putBack({ tab, fight }) {
  arrange({
    tab: workspace.value.tab === "fight" ? tab : workspace.value.tab,
    fight: fight?.begun ? fight : null,
  });
}

/**
 * A fight in which nothing happened is not worth a line in the saved list.
 * @param {FightSession} session
 */
async function dropIfUnplayed(session) {
  await session.ready.catch(() => {});
  const { record } = (await loadRecord("fights", session.record.id).catch(ifUnread(null))) ?? {};
  const replaceable = record && (record.source || record.origin === "example") && !record.name;
  if (replaceable && !record.played && !session.played) await removeRecord("fights", record.id);
}

/**
 * Begin the shown fight again, as a new one.
 * @param {number | null} seed null for fresh dice
 */
export async function restartFight(seed) {
  const { fight, draft } = workspace.value;
  if (!fight) return;
  await fight.ready;
  const { id, origin, source, room, roller, save, view } = fight.record;
  const app_dice = view?.sides.every((side) => side.players || side.app_dice);
  const beginning = import("./party-lock.js").then(async ({ followRestart }) => {
    if (room || workspace.value.campaign) await followRestart(id, session.record.id);
    return { encounter: save.encounter, seed: seed ?? newSeed(), roller, app_dice };
  });
  /** @type {FightSession} */
  const session = FightSession.begin({ origin, source, room }, beginning);
  await showNewFight(session, draft);
}

/**
 * Open a stored fight, with its encounter in the form. A room's fight brings its room and its campaign, so that
 * starting it again from the form still counts for the party.
 * @param {string} id
 */
export async function showStoredFight(id) {
  const open = workspace.value.fight;
  const fight = open?.record.id === id ? open : await FightSession.load(id);
  if (!fight) return false;
  const draft = (await sourceOf(fight.record).catch(ifUnread(null))) ?? draftOf(fight);
  arrange({ tab: "fight", fight, draft, campaign: draft.room?.campaign ?? workspace.value.campaign });
  warm();
  return true;
}

/**
 * The room that a fight was started from, or the saved encounter if that is unchanged.
 * @param {import("../store/shapes.js").FightRecord} record
 */
async function sourceOf({ room, source, save }) {
  if (room) return (await import("./room-draft.js")).RoomDraft.open(room);
  const draft = source ? await Draft.load(source) : null;
  return draft && sameButForName(draft.encounter.value, save.encounter) ? draft : null;
}
