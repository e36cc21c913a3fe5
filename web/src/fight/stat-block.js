/** A combatant's stat block as it now stands. Python gives every number and word. */
import { dotted } from "../parts/direction.js";
import { classes, html } from "../ui.js";
import { t } from "../words.js";
import { supplyOf } from "./abilities.js";
import { useAsked } from "./table.js";

/** @param {{figures: Py.Figure[]}} props */
function Figures({ figures }) {
  return html`<dl class="stat-figures">
    ${figures.map(
      ({ label, value, usual }) => html`<div class=${classes(usual && "changed")}>
        <dt>${label}</dt><dd>${value}${usual && html` <small>${usual}</small>`}</dd>
      </div>`,
    )}
  </dl>`;
}

/** @param {{row: Py.StatRow}} props */
function Row({ row: { label, text, more = [], supply } }) {
  const left = supply && supplyOf(supply);
  return html`<li class=${classes(supply?.uses_left === 0 && "spent")}>
    ${left && html`<span class="stat-supply">${left}</span> `}
    ${label && html`<b dir="auto">${label}</b> `}<span class="lines">${text}</span>
    ${more.map((line) => html` <small>${line}</small>`)}
  </li>`;
}

/** @param {{section: Py.StatSection}} props */
function Section({ section: { title, rows, folded } }) {
  const list = html`<ul aria-label=${title}>${rows.map((row) => html`<${Row} row=${row} />`)}</ul>`;
  if (folded) return html`<details class="fold"><summary>${title}</summary>${list}</details>`;
  return html`<h3>${title}</h3>${list}`;
}

/** @param {{who: number}} props */
export function StatBlock({ who }) {
  const block = useAsked("stat_block.now", { who });
  return html`<section class="stat-block" aria-label=${t("fight.stat_block")} aria-busy=${!block} tabindex="0">
    ${
      block
        ? html`${block.about.length > 0 && html`<p class="stat-about">${dotted(block.about)}</p>`}
          <div class="stat-groups">${block.figures.map((figures) => html`<${Figures} figures=${figures} />`)}</div>
          ${block.sections.map((section) => html`<${Section} key=${section.title} section=${section} />`)}`
        : html`<p class="empty">${t("app.waiting")}</p>`
    }
  </section>`;
}
