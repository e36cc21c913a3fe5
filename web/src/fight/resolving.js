/** Shown while a long fight is being resolved. */
import { Button } from "../parts/button.js";
import { Dialog } from "../parts/dialog.js";
import { html } from "../ui.js";
import { t } from "../words.js";

/** @param {import("../workspace/fight-session.js").Progress} props */
export function Resolving({ round, last, stop }) {
  const footer = html`<${Button} kind="primary" onClick=${stop}>${t("fight.resolving_stop")}<//>`;
  return html`<${Dialog} title=${t("fight.resolving")} footer=${footer} onClose=${stop}>
    <label class="stack fight-resolving">
      <span>${t("fight.resolving_round", { round, last })}</span>
      <progress max=${last} value=${round} />
    </label>
    <p class="muted small">${t("fight.resolving_hint")}</p>
  <//>`;
}
