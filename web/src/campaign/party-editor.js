/** The party's numbers, in the set-up form's own rows. */

import { identity } from "../encounter/edits.js";
import { Suggestions } from "../encounter/names.js";
import { Button } from "../parts/button.js";
import { toastError } from "../parts/toasts.js";
import { AddCreatures, lookingUp } from "../paste/add.js";
import { addTypedOrders } from "../paste/unsent.js";
import { Combatant } from "../setup/combatant.js";
import { focusFirstProblem } from "../setup/focus.js";
import { FormContext } from "../setup/form.js";
import { typingHandlers, UndoButtons } from "../setup/undo.js";
import { same } from "../store/shapes.js";
import { html, sideColour, useEffect, useRef } from "../ui.js";
import { t } from "../words.js";
import { changeAndTell } from "./changes.js";
import { useAttempt, useFormOf } from "./form.js";
import { PartyDraft } from "./party-draft.js";

/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */

const BLANK = /** @type {Py.WrittenCombatant} */ ({});
/** The fields of one fight, and those of a foe. */
const NOT_OFFERED = ["at", "arrives", "xp", "cr"];

/**
 * The form begins again when the rules change, or another tab or a restore has changed it.
 * @param {CampaignRecord} record
 */
function usePartyDraft(record) {
  const { editing, campaign } = record;
  const draft = useRef(/** @type {PartyDraft | null} */ (null));
  const stands = editing ? draft.current?.owns(editing) : same(draft.current?.typed().rules, campaign.rules);
  if (!draft.current || !stands) draft.current = new PartyDraft(record);
  return draft.current;
}

/** @param {{record: CampaignRecord, locked: boolean}} props */
export function PartyEditor({ record, locked }) {
  const draft = usePartyDraft(record);
  const form = useFormOf(draft);
  const { busy, problem, attempt } = useAttempt();
  const [side] = form.encounter.sides;
  const combatants = side.combatants ?? [];
  const isNew = record.campaign.party.length === 0;

  useEffect(() => void (form.findings.refusals > 0 && focusFirstProblem()), [form.findings.refusals]);

  async function save() {
    if (!(await addTypedOrders())) return;
    // A write that came after the saving would open the form again.
    await draft.settled();
    const now = draft.typed();
    // A row that was added and never typed in is a change of mind.
    const party = now.party.filter(({ entry }) => !same(entry, BLANK));
    await changeAndTell(record.id, { ...now, party, do: "edit" }).catch((error) => {
      draft.refusals.value += 1;
      throw error;
    });
  }

  /** @param {Py.WrittenCombatant[]} added */
  const add = (added) => form.insert(side, "combatants", structuredClone(added));
  const isEmpty = isNew && combatants.length === 0 && record.campaign.rooms.length === 0;
  /** @param {Py.WrittenRules} rules */
  const changeRules = (rules) =>
    changeAndTell(record.id, { ...record.campaign.options, rules, do: "rules" }).catch(toastError);
  const cancel = () => draft.cancel().catch(toastError);

  return html`<${FormContext.Provider} value=${form}>
    <section class="campaign-section setup" aria-labelledby="campaign-party" ...${typingHandlers(draft.history)}>
      <div class="campaign-section-head"><h3 id="campaign-party">${t("campaign.party")}</h3></div>
      <div class="setup-side" style=${sideColour(0)}>
      ${combatants.length === 0 && html`<div class="setup-nobody"><p class="empty">${t("campaign.no_party")}</p></div>`}
      ${combatants.map((each) => html`<${Combatant} key=${identity(each)} side=${side} combatant=${each} except=${NOT_OFFERED} />`)}
      <div class="setup-add">
        <${Button} icon="add" onClick=${() => form.addBlank(side, "combatants", structuredClone(BLANK))}>${t("campaign.add_character")}<//>
        <div class="setup-add-more"><${AddCreatures} encounter=${form.encounter} side=${0} onAdd=${add} onRules=${isEmpty ? changeRules : undefined} /></div>
      </div>
      </div>
      ${problem}
      <div class="row campaign-saving">
        <${UndoButtons} draft=${draft} disabled=${busy} />
        ${!isNew && html`<${Button} onClick=${cancel}>${t("campaign.cancel")}<//>`}
        <${Button} kind="primary" disabled=${busy || locked || lookingUp.value > 0} onClick=${() => attempt(save)}>${t("campaign.save_party")}<//>
      </div>
      <${Suggestions} />
    </section>
  <//>`;
}
