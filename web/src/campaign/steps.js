/** Asking Python for a change to the party, and storing it. */

import { engine } from "../engine/client.js";
import { newSeed } from "../parts/random.js";
import { toast } from "../parts/toasts.js";
import { campaignWith, changeCampaign, dateOf } from "../store/campaigns.js";
import { same } from "../store/shapes.js";
import { language, t } from "../words.js";
import { FightSession } from "../workspace/fight-session.js";
import { dropIdleFight, fightUnderWay } from "../workspace/party-lock.js";
import { workspace } from "../workspace/workspace.js";

/** @typedef {import("../store/shapes.js").Json} Json */

const LINES_IN_A_TOAST = 2;

/** @param {Record<string, string>} words one text, in each language */
export function inOurLanguage(words) {
  return words[language.value] ?? words.en;
}

/** @param {Json} [entry] of the journal */
function fightOf(entry) {
  const open = workspace.value.fight;
  return entry?.fight && (open?.record.id === entry.fight ? open : FightSession.load(entry.fight));
}

/**
 * @param {string} id
 * @param {Json} step
 * @param {FightSession} [session] the fight that it finishes
 */
export async function takeStep(id, step, session) {
  let idle = /** @type {string | undefined} */ (undefined);
  const record = await changeCampaign(id, async ({ campaign, editing }) => {
    const free = !session && !(await fightUnderWay(campaign));
    idle = free ? campaign.fighting?.fight : undefined;
    const asked = {
      campaign: free ? { ...campaign, fighting: null } : campaign,
      step,
      seed: newSeed(),
      on: dateOf(),
    };
    const table = session ?? (step.do === "redo" ? await fightOf(campaign.undone.at(-1)) : null);
    const after = await (table ? table.ask("campaign.step", asked) : engine.call("campaign.step", asked));
    const form = step.do === "edit" ? null : editing;
    const outdated = form && !same(form.rules, after.rules);
    return {
      campaign: after,
      editing: outdated ? await engine.call("campaign.form", { form, rules: after.rules }) : form,
    };
  });
  if (idle) await dropIdleFight(idle);
  return record;
}

/**
 * Take a step, and say what came of it, with an Undo for as long as it is the last and in view.
 * @param {string} id
 * @param {Json} step
 */
export async function takeAndTell(id, step) {
  const before = campaignWith(id)?.campaign.journal.length;
  const { journal } = (await takeStep(id, step)).campaign;
  if (journal.length === before) return;
  const { title, lines } = journal.at(-1);
  const told = lines.length > 0 && lines.length <= LINES_IN_A_TOAST ? lines : [title];
  toast(told.map((/** @type {Json} */ words) => inOurLanguage(words).replace(/[.。]$/, "")).join(" · "), {
    undo: () => travel(id, "undo"),
    stands: () =>
      workspace.value.tab === "campaign" && campaignWith(id)?.campaign.journal.length === journal.length,
  });
}

/**
 * @param {string} id
 * @param {"undo" | "redo"} way
 */
export async function travel(id, way) {
  try {
    const { campaign } = await takeStep(id, { do: way });
    const { title } = (way === "undo" ? campaign.undone : campaign.journal).at(-1);
    toast(t(`campaign.${way}_done`, { title: inOurLanguage(title) }));
  } catch (error) {
    toast(/** @type {Error} */ (error).message, { error: true });
  }
}
