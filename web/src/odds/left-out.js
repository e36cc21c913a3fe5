import { html } from "../ui.js";

/** @param {{of: Py.LeftOut | null | undefined}} props what the odds leave out, as one line that opens */
export function LeftOut({ of }) {
  if (!of) return null;
  return html`<details class="fold odds-left-out">
    <summary><span>${of.line}</span></summary>
    <ul tabindex="0">${of.items.map((text) => html`<li>${text}</li>`)}</ul>
  </details>`;
}
