/** The ways to begin an encounter: empty, from an example, or as a campaign's room. */

import { blankEncounter } from "../encounter/edits.js";
import { formData, localExamples } from "../encounter/form-data.js";
import { keepRules, lastRules, plainRules } from "../encounter/last-rules.js";
import { ActionSheet } from "../parts/dialog.js";
import { unsentFor } from "../paste/unsent.js";
import { campaignWith, loadCampaigns } from "../store/campaigns.js";
import { html, signal } from "../ui.js";
import { t } from "../words.js";
import { Draft } from "../workspace/draft.js";
import { newRoom } from "../workspace/rooms.js";
import { showDraft, workspace } from "../workspace/workspace.js";

/** What follows once the referee has said which game is played. Null unless that is being asked. */
const afterGame = signal(/** @type {(() => void) | null} */ (null));

/** @param {{pasting?: boolean}} [options] `pasting` also opens the sheet that takes the foes' stat blocks */
export function showEmptyForm({ pasting = false } = {}) {
  function show() {
    const encounter = blankEncounter();
    unsentFor(encounter.sides[1]).opens = pasting;
    showDraft(new Draft(encounter));
  }
  if (lastRules()) show();
  else afterGame.value = show;
}

export function GameQuestion() {
  const goOn = afterGame.value;
  if (!goOn) return null;
  const actions = Object.keys(formData.plain_presets).map((game) => ({
    icon: "die",
    label: t(`setup.game.${game}`),
    detail: t(`setup.game.${game}.line`),
    run() {
      keepRules(plainRules(game));
      goOn();
    },
  }));
  const close = () => {
    afterGame.value = null;
  };
  return html`<${ActionSheet} title=${t("setup.which_game")} actions=${actions} onClose=${close} />`;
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
