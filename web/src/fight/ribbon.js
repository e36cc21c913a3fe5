/** The ribbon: who acts in each phase. Brackets join those who act at the same moment. */
import { isolated } from "../parts/direction.js";
import { classes, html, sideColour } from "../ui.js";
import { t } from "../words.js";

/**
 * No line ends between "Orc" and its number.
 * @param {string} names
 */
const withTheirNumbers = (names) => names.replace(/([^,]) (?=\d)/g, "$1\u00a0");

/** @param {{beat: Py.RibbonBeat}} props */
function Beat({ beat }) {
  return html`<span class=${classes("fight-beat", beat.state, beat.together && "together")}>
    ${beat.together && html`<span class="visually-hidden">${t("fight.together")} </span>`}
    ${beat.who.map(
      (group) =>
        html`<span class="fight-names" style=${sideColour(group.side)}>${isolated(withTheirNumbers(group.names))}</span> `,
    )}
  </span>`;
}

/** @param {{phases: Py.RibbonPhase[], onExplain?: (phase: string) => void}} props */
export function Ribbon({ phases, onExplain }) {
  // A crowd can overflow it, and then it must scroll by keyboard too.
  return html`<ol class="fight-ribbon" aria-label=${t("fight.ribbon")} tabindex="0">
    ${phases.map(({ phase, name, note, beats }) => {
      const now = beats.some((beat) => beat.state === "now");
      return html`<li key=${phase} aria-current=${now ? "step" : undefined}>
        <span class="fight-phase">${name}</span>
        <span class="fight-beats">
          ${beats.map((beat) => html`<${Beat} beat=${beat} />`)}
          ${note && html`<span class="muted">${note}</span>`}
        </span>
        ${
          onExplain &&
          html`<button type="button" class="help-phase" aria-haspopup="dialog" aria-label=${t("phases.about", { name })}
            onClick=${() => onExplain(phase)} />`
        }
      </li>`;
    })}
  </ol>`;
}
