/** A creature as it will be added: its numbers, what was converted, and what was guessed. */
import { classes, html } from "../ui.js";
import { listed, t } from "../words.js";

/** @typedef {import("../paste/reading.js").Entry} Entry */

/** @param {{combatant: Py.WrittenCombatant}} entry */
export function titleOf({ combatant: { name, count } }) {
  return Number(count) > 1 ? `${count} × ${name}` : String(name);
}

/** @param {Entry[]} entries */
export function addedText(entries) {
  const rolls = entries.flatMap(({ remarks = [] }) => remarks.filter(({ kind }) => kind === "rolled"));
  const names = listed(entries.map(titleOf));
  const added = [...rolls.map(({ message }) => message), t("paste.added", { names })].join(" ");
  const conversions = entries.flatMap((entry) => entry.conversions).join(", ");
  return conversions ? t("paste.added_converted", { added, conversions }) : added;
}

/** @param {{entry: Entry}} props */
export function Numbers({ entry }) {
  return html`<p class="paste-numbers">${entry.numbers.map((text) => html`<span>${text}</span> `)}</p>
    ${
      entry.conversions.length > 0 &&
      html`<${Remarks} remarks=${[{ kind: "converted", message: entry.conversions.join(", ") }]} />`
    }`;
}

/** @param {{entry: Entry}} props */
export function InARound({ entry }) {
  return html`<div class="paste-round">
    <p class="eyebrow">${t("paste.in_a_round")}</p>
    ${entry.in_a_round.map((line) => html`<p class="serif">${line}</p>`)}
    <dl class="paste-abilities">
      ${entry.abilities.map(([label, text]) => html`<dt>${label}</dt><dd class="lines">${text}</dd>`)}
    </dl>
  </div>`;
}

/** @param {{remarks?: {kind: string, message: string}[]}} props */
export function Remarks({ remarks = [] }) {
  return remarks.map(
    ({ kind, message }) => html`<p class="paste-remark">
      <span class=${classes("badge", { converted: "good", guess: "warning", game: "warning", incomplete: "warning", unread: "bad" }[kind])}>
        ${t(`paste.remark.${kind}`)}
      </span>
      <span>${message}</span>
    </p>`,
  );
}
