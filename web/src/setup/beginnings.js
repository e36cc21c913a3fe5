/** The ways to put a fresh encounter in the form. */
import { newRoom } from "../campaign/actions.js";
import { ActionSheet } from "../parts/dialog.js";
import { campaignWith, loadCampaigns } from "../store/campaigns.js";
import { Draft } from "../store/draft.js";
import { FORMAT } from "../store/shapes.js";
import { showDraft, workspace } from "../store/workspace.js";
import { html } from "../ui.js";
import { t } from "../words.js";
import { formData, localExamples } from "./form-data.js";

export function blankEncounter() {
  const rules = { preset: formData.default_preset };
  const sides = [
    { name: t("setup.party"), players: true, combatants: [] },
    { name: t("setup.foes"), combatants: [] },
  ];
  return { format: FORMAT, rules, bleeding: true, sides };
}

export function showEmptyForm() {
  showDraft(new Draft(blankEncounter()));
}

/** A new room of the campaign in hand, with its rules and its party; or with none, an empty form. */
export async function showNewEncounter() {
  await loadCampaigns();
  const record = campaignWith(workspace.value.campaign);
  return record ? newRoom(record.id) : showEmptyForm();
}

/** @param {{onClose: () => void}} props */
export function ExamplesDialog({ onClose }) {
  const actions = localExamples().map(({ preset, encounter, line }) => ({
    icon: "die",
    label: encounter.name,
    detail: t("setup.example_detail", {
      preset: t(`preset.${preset}`),
      line: line ?? t(`preset.${preset}.line`),
    }),
    run: () => showDraft(new Draft(encounter, "example")),
  }));
  return html`<${ActionSheet} title=${t("setup.examples")} actions=${actions} onClose=${onClose} />`;
}
