/** What a phase of the ribbon is for, among the others of the round. */

import { showHelp } from "../help/link.js";
import { Button } from "../parts/button.js";
import { Dialog } from "../parts/dialog.js";
import { html } from "../ui.js";
import { t } from "../words.js";
import { useTable } from "./table.js";

const PHASES = ["charge", "first", "high", "between", "low", "last"];

/** @param {{phase: string, onClose: () => void}} props */
export function PhaseDialog({ phase, onClose }) {
  const { view } = useTable();
  const phased = view.rules.timing === "phased";
  const individual = view.rules.initiative === "individual";

  function readRule() {
    onClose();
    showHelp(`rules/${phased ? "M4" : individual ? "I12" : "I4"}`);
  }

  const round = html`<p>${t("phases.round")}</p>
    <dl class="help-phases">
      ${PHASES.map(
        (each) => html`<div aria-current=${each === phase ? "true" : undefined}>
          <dt class="fight-phase">${t(`fight.phase.${each}`)}</dt>
          <dd>${t(`phases.${each}`)}</dd>
        </div>`,
      )}
    </dl>`;
  const footer = html`<${Button} icon="library" onClick=${readRule}>${t("phases.read_rule")}<//>`;
  return html`<${Dialog} title=${view.ribbon.find((each) => each.phase === phase)?.name} footer=${footer} onClose=${onClose}>
    <div class="stack">
      ${phased ? round : html`<p>${t(individual ? "phases.turn.individual" : "phases.turn.by_side")}</p>`}
      ${!individual && html`<p class="muted small">${t("phases.brackets")}</p>`}
    </div>
  <//>`;
}
