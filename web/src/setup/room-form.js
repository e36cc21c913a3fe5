/** What Set up shows of the campaign when its encounter is a room. */

import { plainText } from "../encounter/field-text.js";
import { fieldOf } from "../encounter/form-data.js";
import { isInRear, titleOf } from "../encounter/summary.js";
import { Button } from "../parts/button.js";
import { campaignWith, nameOfCampaign } from "../store/campaigns.js";
import { html, sideColour } from "../ui.js";
import { listed, t } from "../words.js";
import { showCampaign, workspace } from "../workspace/workspace.js";
import { Fields, Flag } from "./fields.js";
import { useForm } from "./form.js";

/** @param {{id: string}} props */
export function RoomLine({ id }) {
  const { rules } = useForm();
  const record = campaignWith(id);
  if (!record) return null;
  return html`<div class="row campaign-room-line">
    <p class="serif muted grow">${t("campaign.room_of", { name: nameOfCampaign(record), rules: t(`preset.${rules.preset}`) })}</p>
    ${workspace.value.draft.done && html`<span class="badge good">${t("campaign.done")}</span>`}
    <${Button} onClick=${() => showCampaign(id)}>${t("campaign.back_to_campaign")}<//>
  </div>`;
}

/** @param {{side: Py.WrittenSide}} props */
export function PartySide({ side }) {
  const form = useForm();
  /** @param {Py.WrittenCombatant} member */
  const placeInLine = (member) =>
    isInRear(member, form) ? t("campaign.in_the_rear", { name: titleOf(member) }) : titleOf(member);
  const names = listed((side.combatants ?? []).map(placeInLine));
  return html`<div class="setup-side" style=${sideColour(0)} role="group" aria-label=${plainText(side.name)}>
    <div class="setup-side-head">
      <h3 class="campaign-party-name">${plainText(side.name)}</h3>
      <div class="row"><${Flag} kind="side" record=${side} field=${fieldOf("side", "surprised")} /></div>
    </div>
    <p class="campaign-party-side">${names ? t("campaign.party_side", { names }) : t("campaign.nobody")}</p>
    <div class="setup-side-fields">
      <${Fields} kind="side" record=${side} more=${false} except=${["name", "players", "surprised"]} asked=${["stands"]} />
    </div>
  </div>`;
}
