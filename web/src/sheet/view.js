/** An encounter's sheet, as Python has worded it. */
import { classes, html } from "../ui.js";

/** @typedef {Py.PrintedCreature} Creature */

const IN_A_GROUP = 5;

/** @param {Py.PrintedSheet} props */
export function Sheet({ name, seed, where, notes, sides }) {
  return html`<header class="paper-head"><h1>${name}</h1><span>${seed}</span></header>
    ${where && html`<p class="paper-notes">${where}</p>`}
    ${notes && html`<p class="paper-notes">${notes}</p>`}
    ${sides.map(
      (side) => html`<h2>${side.name}</h2>${side.entries.map((entry) => html`<${Numbers} ...${entry} />`)}`,
    )}`;
}

/** @param {Py.PrintedEntry} props */
function Numbers({ name, numbers, lines, creatures }) {
  // Those alike stand in columns as wide as the longest row of boxes.
  const groups = Math.max(...creatures.map(({ boxes }) => Math.ceil(boxes / IN_A_GROUP) || 4));
  return html`<section class="paper-entry">
    <p class="paper-numbers"><strong>${name}</strong>${numbers.map((text) => html` <span>${text}</span>`)}</p>
    ${lines.map(([label, text]) => html`<p><b>${label}</b> ${text}</p>`)}
    <div class="paper-creatures" style=${{ "--groups": groups }}>
      ${creatures.map((creature) => html`<${HitPoints} ...${creature} />`)}
    </div>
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
