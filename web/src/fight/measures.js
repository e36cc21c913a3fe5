/** The distance between the sides and the width of the way, each set with one tap. */
import { DISTANCES, WIDTHS } from "../encounter/form-data.js";
import { Chip } from "../parts/choices.js";
import { html, useState } from "../ui.js";
import { t } from "../words.js";
import { Keypad } from "./pads.js";
import { useTable } from "./table.js";

/**
 * The usual values, and a keypad for any other.
 * @param {{label: string, usual: (number | null)[], value: number | null, name: (value: number | null) => string,
 *   typing: boolean, onTyping: (on: boolean) => void, onPick: (value: number | null) => void}} props
 */
function Measure({ label, usual, value, name, typing, onTyping, onPick }) {
  const unusual = value !== null && !usual.includes(value);
  /** @param {number | null} picked */
  function pick(picked) {
    onTyping(false);
    onPick(picked);
  }
  return html`<div class="fight-measure" role="group" aria-label=${label}>
      <span class="fight-label" aria-hidden="true">${label}</span>
      ${usual.map((each) => html`<${Chip} pressed=${each === value} onClick=${() => pick(each)}>${name(each)}<//>`)}
      <${Chip} pressed=${unusual} aria-expanded=${typing} onClick=${() => onTyping(!typing)}>
        ${unusual ? `${name(value)}…` : t("strip.other")}
      <//>
    </div>
    ${typing && html`<${Keypad} label=${t("strip.typed", { label })} onPick=${pick} />`}`;
}

/** @param {{strip: Py.Strip, onSet?: () => void}} props */
export function Measures({ strip, onSet }) {
  const { view, act } = useTable();
  const [typing, setTyping] = useState("");
  /** @param {object} command */
  function set(command) {
    act(command);
    onSet?.();
  }
  /** @param {string} key */
  const measure = (key) => ({
    label: t(`strip.${key}`),
    typing: typing === key,
    onTyping: (/** @type {boolean} */ on) => setTyping(on ? key : ""),
  });
  return html`<${Measure} ...${measure("distance")} usual=${DISTANCES} value=${view.distance}
      name=${(/** @type {number} */ feet) => (feet ? t("strip.feet", { feet }) : t("strip.in_melee"))}
      onPick=${(/** @type {number} */ feet) => set({ do: "distance", feet })} />
    <${Measure} ...${measure("width")} usual=${WIDTHS} value=${strip.abreast}
      name=${(/** @type {number | null} */ abreast) => String(abreast ?? t("strip.no_limit"))}
      onPick=${(/** @type {number | null} */ abreast) => set({ do: "width", abreast })} />`;
}
