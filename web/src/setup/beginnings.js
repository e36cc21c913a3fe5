import { blankEncounter } from "../encounter/edits.js";
import { localExamples } from "../encounter/form-data.js";
import { ActionSheet } from "../parts/dialog.js";
import { campaignWith, loadCampaigns } from "../store/campaigns.js";
import { html } from "../ui.js";
import { t } from "../words.js";
import { Draft } from "../workspace/draft.js";
import { newRoom } from "../workspace/rooms.js";
import { showDraft, workspace } from "../workspace/workspace.js";

export function showEmptyForm() {
  showDraft(new Draft(blankEncounter()));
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

/** A new room of the campaign in hand, with its rules and its party; or with none, an empty form. */
export async function showNewEncounter() {
  if (workspace.value.campaign) await loadCampaigns();
  const record = campaignWith(workspace.value.campaign);
  return record ? newRoom(record.id) : showEmptyForm();
}
