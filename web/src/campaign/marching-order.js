/** Who goes first into every room, and who keeps to the rear. */

import { withField } from "../encounter/edits.js";
import { plainText } from "../encounter/field-text.js";
import { isBlank, isOn } from "../encounter/form-data.js";
import { IconButton } from "../parts/button.js";
import { Check } from "../parts/choices.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { changeAndTell } from "./changes.js";
import { ChangeDialog } from "./form.js";
import { formOfParty } from "./party-draft.js";

/** @param {{record: import("../store/shapes.js").CampaignRecord, members?: Py.MemberShown[], onClose: () => void}} props */
export function MarchingOrderDialog({ record, members, onClose }) {
  const [form, setForm] = useState(() => formOfParty(record.campaign));
  const { party } = form;

  /** @type {(member: Py.EditedMember, place: number) => unknown} */
  function row(member, place) {
    const name = plainText(member.entry.name);
    /** @param {number} to */
    const move = (to) => setForm({ ...form, party: party.toSpliced(place, 1).toSpliced(to, 0, member) });
    // A magic-user keeps to the rear unless its entry says otherwise.
    const inRearNow = Boolean(members?.find(({ id }) => id === member.id)?.rear);
    const inRear = isBlank(member.entry.rear) ? inRearNow : isOn(member.entry.rear);
    /** @param {boolean} rear */
    function setRear(rear) {
      const entry = withField(member.entry, "rear", rear);
      setForm({ ...form, party: party.with(place, { ...member, entry }) });
    }
    return html`<li key=${member.id}>
      <b class="grow"><bdi>${name}</bdi></b>
      <${Check} label=${t("field.combatant.rear")} aria-label=${t("campaign.keeps_to_rear", { name })} checked=${inRear} onChange=${setRear} />
      <${IconButton} icon="up" label=${t("campaign.forward", { name })} disabled=${place === 0} onClick=${() => move(place - 1)} />
      <${IconButton} icon="down" label=${t("campaign.backward", { name })} disabled=${place === party.length - 1} onClick=${() => move(place + 1)} />
    </li>`;
  }

  return html`<${ChangeDialog}
    title=${t("campaign.marching_order")}
    action=${t("campaign.save")}
    onSubmit=${() => changeAndTell(record.id, { ...form, do: "edit" })}
    onClose=${onClose}
  >
    <p class="field-help">${t("campaign.marching_help")}</p>
    <ol class="campaign-list" aria-label=${t("campaign.marching_order")}>${party.map(row)}</ol>
  <//>`;
}
