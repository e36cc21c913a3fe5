/** The party's numbers, in the set-up form's own rows. What is typed is kept, and counts once it is saved. */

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
import { campaignWith, changeCampaign } from "../store/campaigns.js";
import { storageTrouble } from "../store/database.js";
import { FORMAT, same, timeAfter } from "../store/shapes.js";
import { readNote, writeNote } from "../store/tab-notes.js";
import { html, sideColour, useEffect, useMemo, useRef } from "../ui.js";
import { t } from "../words.js";
import { changeAndTell } from "./changes.js";
import { Scratch, useAttempt, useFormOf } from "./form.js";

/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */

const BLANK = { attacks: [{}] };
const OF_ONE_FIGHT = ["at", "arrives"];

/**
 * @param {Py.Campaign} campaign
 * @returns {Py.PartyForm}
 */
export function formOfParty({ party, rules }) {
  const members = party.map(({ id, entry }) => ({ id, entry }));
  return {
    rules,
    party: members,
    began_with: Object.fromEntries(members.map(({ id, entry }) => [id, entry])),
  };
}

/** @param {CampaignRecord} record */
export function startEditing({ id }) {
  return changeCampaign(id, ({ campaign }) => ({ editing: formOfParty(campaign) }));
}

/** @type {Py.PartyForm | undefined} */
let latestForm;
const typedHere = new WeakSet();

/**
 * A reload may cut the write off, so the tab first notes what was typed.
 * @param {string} id the campaign's
 * @param {Py.PartyForm} editing
 */
async function storeForm(id, editing) {
  latestForm = editing;
  typedHere.add(editing);
  writeNote("party", { campaign: id, made: timeAfter(campaignWith(id)), editing });
  // A later key's write is in the queue already, and will store this one too.
  await changeCampaign(id, () => (latestForm === editing ? { editing } : null));
  if (latestForm === editing && !storageTrouble.value) writeNote("party", null);
}

/** @param {CampaignRecord} record */
function editorOf(record) {
  const { id, campaign, editing } = record;
  const note = readNote("party");
  const lost = note?.campaign === id && note.made >= record.updated ? note.editing : null;
  const begun = /** @type {Py.PartyForm} */ (lost ?? editing ?? formOfParty(campaign));
  const members = begun.party;
  // The form knows a row through all its edits, so a member stays itself under a new name.
  const ids = new Map(members.map((member) => [identity(member.entry), member.id]));
  const side = { name: t("setup.party"), players: true, combatants: members.map(({ entry }) => entry) };
  // Any room may have a ground, so the form offers the fields that count on one.
  const draft = new Scratch({ format: FORMAT, rules: begun.rules, ground: {}, sides: [side] });
  const typed = () => {
    const entries = draft.encounter.value.sides[0].combatants ?? [];
    return { ...begun, party: entries.map((entry) => ({ id: ids.get(identity(entry)) ?? "", entry })) };
  };
  draft.onEdit = () => storeForm(id, typed()).catch(toastError);
  if (lost) draft.edit((unchanged) => unchanged);
  return { draft, typed };
}

/** @param {{record: CampaignRecord, locked: boolean}} props */
export function PartyEditor({ record, locked }) {
  // The form begins again from one that another tab or a restore has changed.
  const { editing } = record;
  const received = useRef(editing);
  if (editing && !typedHere.has(editing) && !same(editing, latestForm) && !same(editing, received.current))
    received.current = editing;
  const { draft, typed } = useMemo(
    () => editorOf(record),
    [JSON.stringify(editing?.rules ?? record.campaign.rules), received.current],
  );
  const form = useFormOf(draft);
  const { busy, problem, attempt } = useAttempt();
  const [side] = form.encounter.sides;
  const combatants = side.combatants ?? [];
  const isNew = record.campaign.party.length === 0;

  useEffect(() => void (form.findings.refusals > 0 && focusFirstProblem()), [form.findings.refusals]);

  async function save() {
    if (!(await addTypedOrders())) return;
    const now = typed();
    // A row that was added and never typed in is a change of mind.
    const party = now.party.filter(({ entry }) => !same(entry, BLANK));
    await changeAndTell(record.id, { ...now, party, do: "edit" }).catch((error) => {
      draft.refusals.value += 1;
      throw error;
    });
  }

  /** @param {Py.WrittenCombatant[]} added */
  const add = (added) => form.insert(side, "combatants", structuredClone(added));
  const cancel = () => changeCampaign(record.id, () => ({ editing: null })).catch(toastError);

  return html`<${FormContext.Provider} value=${form}>
    <section class="campaign-section setup" aria-labelledby="campaign-party" ...${typingHandlers(draft.history)}>
      <div class="campaign-section-head"><h3 id="campaign-party">${t("campaign.party")}</h3></div>
      <div class="setup-side" style=${sideColour(0)}>
      ${combatants.length === 0 && html`<div class="setup-nobody"><p class="empty">${t("campaign.no_party")}</p></div>`}
      ${combatants.map((each) => html`<${Combatant} key=${identity(each)} side=${side} combatant=${each} except=${OF_ONE_FIGHT} />`)}
      <div class="setup-add">
        <${Button} icon="add" onClick=${() => form.addBlank(side, "combatants", structuredClone(BLANK))}>${t("campaign.add_character")}<//>
        <div class="setup-add-more"><${AddCreatures} encounter=${form.encounter} side=${0} onAdd=${add} /></div>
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
