/** An encounter's sheet, as Python has worded it. */
import { classes, html } from "../ui.js";

/** @typedef {Py.PrintedCreature} Creature */

const IN_A_GROUP = 5;

/**
 * Ends between words, or in Japanese after a comma or a full stop.
 * @param {string} text
 * @param {number} most characters
 */
function shortened(text, most) {
  if (text.length <= most) return text;
  return `${text.slice(0, most + 1).match(/^.*[\s、。]/)?.[0] ?? ""}…`;
}

/** @param {Py.PrintedSheet & {most: number}} props `most` limits each creature's text from its book */
export function Sheet({ name, seed, where, notes, sides, most }) {
  // The players have their own sheets, so where room is short it all goes to the foes.
  const limit = (/** @type {Py.PrintedSide} */ side) => (side.players && most < Infinity ? 0 : most);
  return html`<header class="paper-head"><h1>${name}</h1><span>${seed}</span></header>
    ${where && html`<p class="paper-notes">${where}</p>`}
    ${notes && html`<p class="paper-notes">${notes}</p>`}
    ${sides.map(
      (side) =>
        html`<h2>${side.name}</h2>${side.entries.map((entry) => html`<${Numbers} ...${entry} most=${limit(side)} />`)}`,
    )}`;
}

/** @param {Py.PrintedEntry & {most: number}} props */
function Numbers({ name, numbers, lines, creatures, book_text, most }) {
  // Those alike stand in columns as wide as the longest row of boxes.
  const groups = Math.max(...creatures.map(({ boxes }) => Math.ceil(boxes / IN_A_GROUP) || 4));
  return html`<section class="paper-entry">
    <p class="paper-numbers"><strong>${name}</strong>${numbers.map((text) => html` <span>${text}</span>`)}</p>
    ${lines.map(([label, text]) => html`<p><b>${label}</b> ${text}</p>`)}
    <div class="paper-creatures" style=${{ "--groups": groups }}>
      ${creatures.map((creature) => html`<${HitPoints} ...${creature} />`)}
    </div>
    ${book_text && most > 0 && html`<p class="paper-notes">${shortened(book_text, most)}</p>`}
  </section>`;
}

/**
 * Wounds are struck off from the end, so that what is left can be counted from the start.
 * @param {Creature} props
 */
function HitPoints({ name, hp, boxes, struck }) {
  const groups = [];
  for (let first = 0; first < boxes; first += IN_A_GROUP) {
    const group = Array.from({ length: Math.min(IN_A_GROUP, boxes - first) }, (_, at) => first + at);
    groups.push(
      html`<span>${group.map((box) => html`<i class=${classes(box >= boxes - struck && "struck")} />`)}</span>`,
    );
  }
  return html`<div class="paper-creature">
    ${name && html`<span class="paper-number">${name}</span>`}
    <b class="paper-hp">${hp}</b>
    <span class=${boxes ? "paper-boxes" : "paper-line"}>${groups}</span>
  </div>`;
}
