/** Numbers by touch, so that the system keyboard never covers a round. */
import { Button } from "../parts/button.js";
import { Chip } from "../parts/choices.js";
import { classes, html, useRef, useState } from "../ui.js";
import { t } from "../words.js";
import { useEntry } from "./keys.js";
import { range } from "./table.js";

/** @typedef {import("../ui.js").Children} Children */
/** @typedef {(number: number) => void} Pick */

const PAGE = 20;

/**
 * A button for each of `count` numbers. `look` gives one a class, and `marks` a word beneath it;
 * `children` fill the cells left over.
 * @param {{label: string, onPick: Pick, first?: number, count?: number, chosen?: number | null,
 *   look?: (number: number) => string | false, marks?: string[], listening?: boolean, children?: Children}} props
 */
export function Grid({
  label,
  onPick,
  first = 1,
  count = PAGE,
  chosen,
  look,
  marks,
  listening = true,
  children,
}) {
  const element = useRef(null);
  const [typed] = useEntry(element, onPick, listening);
  return html`<div ref=${element} class=${classes("fight-grid", count < 7 && "few")} role="group" aria-label=${label}>
    ${range(first, count).map(
      (number) => html`<button
        type="button"
        class=${classes("fight-key", look?.(number))}
        data-mark=${marks?.[number - first]}
        title=${marks?.[number - first] || undefined}
        aria-label=${marks && number}
        aria-pressed=${chosen === undefined ? undefined : chosen === number}
        onClick=${() => onPick(number)}
      >${number}</button>`,
    )}
    ${children}
    ${typed && html`<output class="fight-typed">${typed} ⏎</output>`}
  </div>`;
}

/**
 * Any whole number, a digit at a time.
 * @param {{label: string, onPick: Pick}} props
 */
export function Keypad({ label, onPick }) {
  const element = useRef(null);
  const [typed, take] = useEntry(element, onPick, true);

  /**
   * @param {string} key
   * @param {string} [face]
   * @param {string} [name]
   */
  const key = (key, face = key, name = undefined) =>
    html`<button type="button" class="fight-key" aria-label=${name} onClick=${() => take(key)}>${face}</button>`;

  return html`<div ref=${element} class="fight-keypad" role="group" aria-label=${label}>
    <output>${typed ? typed.replace("-", "−") : html`<span class="muted">${label}</span>`}</output>
    <${Button} kind="primary" disabled=${!/\d/.test(typed)} onClick=${() => take("Enter")}>${t("fight.enter")}<//>
    ${[..."12345"].map((digit) => key(digit))} ${key("-", "±", t("fight.sign"))}
    ${[..."67890"].map((digit) => key(digit))} ${key("Backspace", "⌫", t("fight.rub_out"))}
  </div>`;
}

/**
 * Hit points: one tap up to 20, two up to 60, and a keypad for the rest. `children` join the row of pages.
 * @param {{label: string, onPick: Pick, children?: Children}} props
 */
export function Amount({ label, onPick, children }) {
  // The first number of the page on show, or 0 for the keypad.
  const [first, setFirst] = useState(1);

  /** @type {Pick} */
  function pick(number) {
    setFirst(1);
    onPick(number);
  }

  return html`<div class="fight-amount">
    ${
      first
        ? html`<${Grid} label=${label} first=${first} onPick=${pick}>
            <button type="button" class="fight-key" onClick=${() => pick(0)}>0</button>
          <//>`
        : html`<${Keypad} label=${label} onPick=${pick} />`
    }
    <div class="fight-pages">
      ${[1, 1 + PAGE, 1 + 2 * PAGE, 0].map(
        (page) => html`<${Chip} pressed=${page === first} onClick=${() => setFirst(page)}>
          ${page ? `${page}–${page + PAGE - 1}` : t("fight.keypad")}
        <//>`,
      )}
      ${children}
    </div>
  </div>`;
}

/**
 * Switches a d20's pad between the face of the die and the total.
 * @param {{byTotal: boolean, onChange: (byTotal: boolean) => void}} props
 */
export function TotalSwitch({ byTotal, onChange }) {
  return html`<button type="button" class="fight-key word" aria-label=${byTotal ? t("fight.by_die") : undefined} onClick=${() => onChange(!byTotal)}>
    ${t(byTotal ? "fight.die" : "fight.total")}
  </button>`;
}
