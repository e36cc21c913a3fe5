/** A campaign's name and rules: those of a new one, or a change. */

import { blankEncounter } from "../encounter/edits.js";
import { fieldOf, formData, writtenRules } from "../encounter/form-data.js";
import { TextBox } from "../fight/inputs.js";
import { FieldControl } from "../setup/fields.js";
import { FormContext } from "../setup/form.js";
import { Rules } from "../setup/rules.js";
import { changeCampaign } from "../store/campaigns.js";
import { same } from "../store/shapes.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { showCampaign } from "../workspace/workspace.js";
import { beginCampaign } from "./actions.js";
import { changeAndTell } from "./changes.js";
import { ChangeDialog, Scratch, useFormOf } from "./form.js";

/** @param {{record?: import("../store/shapes.js").CampaignRecord, onClose: () => void}} props */
export function SettingsDialog({ record, onClose }) {
  const campaign = record?.campaign;
  const [before] = useState(() =>
    campaign ? { rules: campaign.rules, ...campaign.options, ground: {}, sides: [] } : blankEncounter(),
  );
  const [draft] = useState(() => new Scratch(before));
  const [name, setName] = useState(campaign?.name ?? "");
  const form = useFormOf(draft);

  async function save() {
    const like = draft.encounter.value;
    if (!record) return showCampaign(await beginCampaign(like, { name: name.trim() }));
    await changeCampaign(record.id, (now) => ({ campaign: { ...now.campaign, name: name.trim() } }));
    if (!same(like, before)) await changeAndTell(record.id, { ...like, do: "rules" });
  }

  return html`<${ChangeDialog}
    title=${t(record ? "campaign.settings" : "campaign.new")}
    action=${t(record ? "campaign.save" : "campaign.begin")}
    wide
    onSubmit=${save}
    onClose=${onClose}
  >
    <${TextBox} label=${t("saved.name")} placeholder=${t("campaign.untitled")} maxlength=${formData.limits.name_length} value=${name} onChange=${setName} />
    <${FormContext.Provider} value=${form}>
      <${Rules} written=${writtenRules(form.encounter)} onChange=${(/** @type {Py.WrittenRules} */ rules) => form.set(form.encounter, "rules", rules)} />
      ${form.rules.game === "pathfinder" && html`<${FieldControl} kind="encounter" record=${form.encounter} field=${fieldOf("encounter", "track")} />`}
    <//>
    ${record && html`<p class="field-help">${t("campaign.rules_help")}</p>`}
  <//>`;
}
