/** The switch between languages. An example that nobody has touched changes with it. */

import { formData, localExamples } from "../encounter/form-data.js";
import { Segmented } from "../parts/choices.js";
import { toastError } from "../parts/toasts.js";
import { same } from "../store/shapes.js";
import { html } from "../ui.js";
import { chooseLanguage, LANGUAGES, language, t } from "../words.js";
import { Draft } from "../workspace/draft.js";
import { showTab, startFight } from "../workspace/fights.js";
import { showDraft, workspace } from "../workspace/workspace.js";

function translateExample() {
  const { tab, draft, fight } = workspace.value;
  const encounter = draft.encounter.value;
  const shown = formData.examples.find((each) => same(each.encounter, encounter));
  const local = localExamples().find((each) => each.preset === shown?.preset && each.shows === shown.shows);
  if (draft.origin !== "example" || !local || local === shown) return;
  const fought = fight && same(fight.record.save.encounter, encounter);
  if (fought && (fight.played || fight.tapsWaiting > 0)) return;
  const translated = new Draft(local.encounter, "example");
  if (tab !== "fight") {
    showDraft(translated);
    showTab(tab);
  } else if (fought) startFight(translated);
}

export function LanguageSwitch() {
  const options = Object.entries(LANGUAGES).map(([value, name]) => ({
    value,
    label: html`<bdi lang=${value}>${name}</bdi>`,
  }));
  /** @param {string} code */
  const choose = (code) => chooseLanguage(code).then(translateExample).catch(toastError);
  return html`<${Segmented} label=${t("app.language")} options=${options} value=${language.value} onChange=${choose} />`;
}
