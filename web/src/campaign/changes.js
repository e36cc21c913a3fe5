/** Asking Python for a change to the party, and storing it. */

import { engine } from "../engine/client.js";
import { newSeed } from "../parts/random.js";
import { toast } from "../parts/toasts.js";
import { campaignWith, dateOf } from "../store/campaigns.js";
import { same } from "../store/shapes.js";
import { language, t } from "../words.js";
import { FightSession } from "../workspace/fight-session.js";
import { reviseParty } from "../workspace/party-lock.js";
import { workspace } from "../workspace/workspace.js";

/** @typedef {{do: string} & Record<string, unknown>} CampaignChange */

const LINES_IN_A_TOAST = 2;

/** @param {Record<string, string>} words one text, in each language */
export function inOurLanguage(words) {
  return words[language.value] ?? words.en;
}

/** @param {Py.JournalEntry} [entry] of the journal */
function fightOf(entry) {
  const open = workspace.value.fight;
  return entry?.fight && (open?.record.id === entry.fight ? open : FightSession.load(entry.fight));
}

/**
 * @param {string} id
 * @param {CampaignChange} change
 * @param {FightSession} [session] the fight that it finishes
 */
export function makeChange(id, change, session) {
  return reviseParty(id, async ({ campaign, editing }, underWay) => {
    const asked = {
      campaign,
      change,
      seed: newSeed(),
      on: dateOf(),
      under_way: underWay || Boolean(session),
    };
    const table = session ?? (change.do === "redo" ? await fightOf(campaign.undone.at(-1)) : null);
    const after = await (table ? table.ask("campaign.change", asked) : engine.call("campaign.change", asked));
    const form = change.do === "edit" ? null : editing;
    const outdated = form && !same(form.rules, after.rules);
    return {
      campaign: after,
      editing: outdated ? await engine.call("campaign.form", { form, rules: after.rules }) : form,
    };
  });
}

/**
 * Make a change, and say what came of it, with an Undo for as long as it is the last and in view.
 * @param {string} id
 * @param {CampaignChange} change
 */
export async function changeAndTell(id, change) {
  const before = campaignWith(id)?.campaign.journal.length;
  const { journal } = (await makeChange(id, change)).campaign;
  if (journal.length === before) return;
  const entry = journal[journal.length - 1];
  const { title, lines } = entry;
  const fits = lines.length > 0 && lines.length <= LINES_IN_A_TOAST && entry.kind !== "level";
  const told = fits ? lines : [title];
  toast(told.map((words) => inOurLanguage(words).replace(/[.。]$/, "")).join(" · "), {
    undo: () => travel(id, "undo", entry),
    stands: () => {
      const now = campaignWith(id)?.campaign.journal;
      const inView = workspace.value.tab === "campaign" && workspace.value.campaign === id;
      return inView && now?.length === journal.length && same(now.at(-1), entry);
    },
  });
}

/**
 * @param {string} id
 * @param {"undo" | "redo"} way
 * @param {Py.JournalEntry} entry the one that the referee was shown. If another has taken its place, nothing is done
 */
export async function travel(id, way, entry) {
  try {
    const { campaign } = await makeChange(id, { do: way, entry });
    const [{ title }] = (way === "undo" ? campaign.undone : campaign.journal).slice(-1);
    toast(t(`campaign.${way}_done`, { title: inOurLanguage(title) }));
  } catch (error) {
    toast(/** @type {Error} */ (error).message, { error: true });
  }
}
