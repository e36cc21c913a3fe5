import { formData, holds } from "../encounter/form-data.js";
import { Dialog } from "../parts/dialog.js";
import { html } from "../ui.js";
import { hasWords, t } from "../words.js";
import { useForm } from "./form.js";

/**
 * What each field means, for those that the rules in force can use.
 * @param {{onClose: () => void}} props
 */
export function Glossary({ onClose }) {
  const { rules } = useForm();

  /** @param {string} kind */
  function entries(kind) {
    return formData.fields[kind]
      .filter((field) => holds(field.used, rules) && hasWords(`help.${kind}.${field.key}`))
      .map(({ key }) => html`<dt>${t(`field.${kind}.${key}`)}</dt><dd>${t(`help.${kind}.${key}`)}</dd>`);
  }

  return html`<${Dialog} title=${t("setup.glossary")} onClose=${onClose} wide>
    <div class="stack" tabindex="0" role="group" aria-label=${t("setup.glossary")}>
      <p class="serif">${t("setup.glossary_intro")}</p>
      <dl class="setup-glossary">${entries("combatant")}</dl>
      <h3>${t("setup.attacks")}</h3>
      <dl class="setup-glossary">${entries("attack")}</dl>
      <h3>${t("setup.powers")}</h3>
      <dl class="setup-glossary">${entries("power")}${entries("scope")}</dl>
    </div>
  <//>`;
}
