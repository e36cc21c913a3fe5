/** The strip: the ground as one line, with a mark for each creature and the feet between the places. */
import { isolated } from "../parts/direction.js";
import { classes, html, sideColour } from "../ui.js";
import { t } from "../words.js";

/** @type {Record<string, string>} */
const MARKS = { O: "large", "*": "up" };
const MOST_ROWS = 3;

/** @param {number | null} abreast */
export const widthName = (abreast) => (abreast ? t("strip.abreast", { count: abreast }) : t("strip.open"));

/** @param {{group: Py.StripGroup, rows: number}} props */
function Marks({ group: { side, footing, marks }, rows }) {
  return html`<span class=${classes("strip-marks", footing)} style=${{ ...sideColour(side), "--rows": Math.min(rows, marks.length) }}>
    ${[...marks].map((mark) => html`<i class=${MARKS[mark]} />`)}
  </span>`;
}

/** @param {{group: Py.StripGroup}} props */
function Names({ group: { side, footing, names } }) {
  const word = footing === "front" ? "visually-hidden" : "strip-footing";
  return html`<span style=${sideColour(side)}>
    ${footing !== "clear" && html`<span class=${word}>${t(`strip.${footing}`)}</span> `}${isolated(names)}${" "}
  </span>`;
}

/**
 * Those at one place who face the same way.
 * @param {{place: Py.StripPlace, faces: string, rows: number}} props
 */
function Half({ place, faces, rows }) {
  const groups = place.groups.filter((group) => group.faces === faces);
  if (groups.length === 0) return null;
  return html`<span class=${`strip-half faces-${faces}`}>
    <span class="strip-ranks">${groups.map((group) => html`<${Marks} group=${group} rows=${rows} />`)}</span>
    <span class="strip-names">${groups.map((group) => html`<${Names} group=${group} />`)}</span>
  </span>`;
}

/** @param {{names?: string}} props */
const Zones = ({ names }) => (names ? html`<em class="strip-zone">${isolated(names)}</em>` : null);

/** @param {{place: Py.StripPlace, rows: number}} props */
function Place({ place, rows }) {
  const { gap, melee, zones, zones_in_gap: zonesInGap } = place;
  return html`${
    gap > 0 &&
    html`<li class="strip-gap" style=${{ flexGrow: Math.sqrt(gap) }}>
      <span>${t("strip.feet", { feet: gap })}</span><${Zones} names=${zonesInGap} />
    </li>`
  }
    <li class=${classes("strip-place", melee && "melee", zones && "in-zone")}>
      ${melee && html`<span class="visually-hidden">${t("strip.melee")} </span>`}
      ${["right", "left"].map((faces) => html`<${Half} place=${place} faces=${faces} rows=${rows} />`)}
      <${Zones} names=${zones} />
    </li>`;
}

/** @param {{strip: Py.Strip, onChange?: () => void}} props */
export function Strip({ strip: { abreast, places }, onChange }) {
  const rows = Math.min(abreast ?? MOST_ROWS, MOST_ROWS);
  // Many places can overflow it on a tablet, and then it must scroll by keyboard too.
  return html`<section class=${classes("strip", abreast !== null && "passage")} aria-label=${t("strip.title")} tabindex=${onChange ? undefined : 0}>
    <div class="strip-line">
      <p class="fight-phase">${widthName(abreast)}</p>
      <ol>${places.map((place) => html`<${Place} place=${place} rows=${rows} />`)}</ol>
      ${onChange && html`<button type="button" aria-haspopup="dialog" aria-label=${t("strip.change")} title=${t("strip.change")} onClick=${onChange} />`}
    </div>
  </section>`;
}
