/** A bar or line chart with axes. A touch reads off the nearest point, and the same figures stand in a table. */
import { Chip } from "../parts/choices.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../ui.js";
import { t } from "../words.js";
import { number, percent } from "./figures.js";

/**
 * @typedef {{at: number, label: string, values: number[]}} Row
 * @typedef {object} Props
 * @property {string} title
 * @property {"bars" | "lines"} kind
 * @property {string} across what the horizontal axis counts
 * @property {string} up what the vertical axis measures
 * @property {string[]} series one name for each of a row's values
 * @property {Row[]} rows from left to right; `at` may fall as well as rise
 * @property {boolean} [shares] whether the values are chances
 * @property {{at?: number, value?: number, label: string}} [mark] a line across the chart
 */

const HEIGHT = 220;
const MARGIN = { top: 22, right: 14, bottom: 42, left: 56 };
const PIXELS_A_TICK = 52;
const WIDEST_BAR = 44;

/**
 * A round step that cuts `span` into at most `count` parts.
 * @param {number} span
 * @param {number} count
 */
function roundStep(span, count) {
  const power = 10 ** Math.floor(Math.log10(span / count));
  return power * ([1, 2, 5].find((step) => (step * power * count) / span > 0.999) ?? 10);
}

/**
 * @param {number} step
 * @param {number} low
 * @param {number} high
 */
function multiples(step, low, high) {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, k) => (first + k) * step + 0);
}

/**
 * @param {Props} props
 * @param {number} width
 */
function scales({ rows, kind, mark }, width) {
  const [first, last] = [rows[0].at, rows[rows.length - 1].at];
  const gap = rows.length > 1 ? (last - first) / (rows.length - 1) : 1;
  const padding = kind === "bars" || rows.length === 1 ? gap * 0.6 : (last - first) * 0.02;
  const plot = width - MARGIN.left - MARGIN.right;
  const perUnit = plot / (last - first + 2 * padding);
  const highest = Math.max(...rows.flatMap((row) => row.values), mark?.value ?? 0) || 1;
  const rise = roundStep(highest, 5);
  const top = Math.ceil(highest / rise - 1e-9) * rise;
  const stride = Math.max(1, roundStep(Math.abs(last - first) || 1, Math.max(2, plot / PIXELS_A_TICK)));
  return {
    x: (/** @type {number} */ at) => MARGIN.left + (at - first + padding) * perUnit,
    y: (/** @type {number} */ value) =>
      MARGIN.top + (1 - value / top) * (HEIGHT - MARGIN.top - MARGIN.bottom),
    xTicks: multiples(stride, Math.min(first, last), Math.max(first, last)),
    yTicks: multiples(rise, 0, top),
    rise,
    bar: Math.min(WIDEST_BAR, Math.abs(gap * perUnit) * 0.8),
  };
}

/** @typedef {ReturnType<typeof scales>} Scales */

/** @param {Props & {scale: Scales, width: number}} props */
function Axes({ across, up, shares, mark, scale, width }) {
  const { x, y, xTicks, yTicks, rise } = scale;
  const [left, right, floor] = [MARGIN.left, width - MARGIN.right, y(0)];
  const digits = Math.max(0, -Math.floor(Math.log10(rise * (shares ? 100 : 1)) + 1e-9));
  const tick = (/** @type {number} */ value) => (shares ? percent(value, digits) : number(value, digits));
  const middle = (MARGIN.top + floor) / 2;
  return html`${yTicks.map(
    (
      value,
    ) => html`<line class=${value ? "odds-grid" : "odds-axis"} x1=${left} x2=${right} y1=${y(value)} y2=${y(value)} />
      <text x=${left - 6} y=${y(value) + 4} text-anchor="end">${tick(value)}</text>`,
  )}
    ${xTicks.map(
      (at) => html`<line class="odds-axis" x1=${x(at)} x2=${x(at)} y1=${floor} y2=${floor + 4} />
        <text x=${x(at)} y=${floor + 18} text-anchor="middle">${number(at)}</text>`,
    )}
    <text x=${(left + right) / 2} y=${HEIGHT - 4} text-anchor="middle">${across}</text>
    <text transform=${`translate(11 ${middle}) rotate(-90)`} text-anchor="middle">${up}</text>
    ${
      mark?.at !== undefined &&
      html`<line class="odds-mark" x1=${x(mark.at)} x2=${x(mark.at)} y1=${MARGIN.top - 4} y2=${floor} />
        <text x=${Math.min(x(mark.at), right - 36)} y=${MARGIN.top - 9} text-anchor="middle">${mark.label}</text>`
    }
    ${
      mark?.value !== undefined &&
      html`<line class="odds-mark" x1=${left} x2=${right} y1=${y(mark.value)} y2=${y(mark.value)} />
        <text x=${right} y=${y(mark.value) - 6} text-anchor="end">${mark.label}</text>`
    }`;
}

/** @param {Props & {scale: Scales, picked: Row | undefined}} props */
function Marks({ kind, rows, series, scale: { x, y, bar }, picked }) {
  if (kind === "bars") {
    return rows.map(
      (row) => html`<rect
        class=${classes("odds-bar", row === picked && "picked")}
        x=${x(row.at) - bar / 2}
        y=${y(row.values[0])}
        width=${bar}
        height=${y(0) - y(row.values[0])}
      />`,
    );
  }
  return series.map(
    (_, s) => html`<g class=${`odds-series odds-series-${s}`}>
      <polyline points=${rows.map((row) => `${x(row.at)},${y(row.values[s])}`).join(" ")} />
      ${rows.map((row) => html`<circle cx=${x(row.at)} cy=${y(row.values[s])} r=${row === picked ? 6 : 2.5} />`)}
    </g>`,
  );
}

/** The width of an element, so that the chart is drawn at its real size and its text never shrinks. */
function useWidth() {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry.contentRect.width)));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return { element, width };
}

/** @param {Props} props */
export function Chart(props) {
  const { title, across, series, rows, shares } = props;
  const { element, width } = useWidth();
  const [pickedAt, pick] = useState(/** @type {number | null} */ (null));
  const [asTable, showTable] = useState(false);
  const scale = scales(props, Math.max(width, 200));
  const picked = rows.find((row) => row.at === pickedAt);
  const shown = (/** @type {number} */ value) => (shares ? percent(value) : number(value, 2));

  /** @param {PointerEvent & {currentTarget: Element}} event */
  function point(event) {
    const x = event.clientX - event.currentTarget.getBoundingClientRect().left;
    const away = (/** @type {Row} */ row) => Math.abs(scale.x(row.at) - x);
    pick(rows.reduce((best, row) => (away(row) < away(best) ? row : best)).at);
  }

  return html`<figure class="odds-chart" ref=${element}>
    <figcaption>
      <h4>${title}</h4>
      <${Chip} pressed=${asTable} onClick=${() => showTable(!asTable)} aria-label=${t("odds.table_of", { title })}>
        ${t("odds.table")}
      <//>
    </figcaption>
    <p class="odds-readout" aria-hidden="true">
      ${picked ? html`<b>${across} ${picked.label}</b>` : series.length === 1 && t("odds.touch")}
      ${
        (picked || series.length > 1) &&
        series.map(
          (name, s) => html`<span class=${classes(series.length > 1 && `odds-key odds-series-${s}`)}>
          ${name} ${picked && html`<b>${shown(picked.values[s])}</b>`}
        </span>`,
        )
      }
    </p>
    <svg role="img" aria-label=${title} height=${HEIGHT} onPointerDown=${point} onPointerMove=${point}>
      <${Axes} ...${props} scale=${scale} width=${Math.max(width, 200)} />
      <${Marks} ...${props} scale=${scale} picked=${picked} />
    </svg>
    <div class=${classes(!asTable && "visually-hidden")}>
      <table class="table odds-table" aria-label=${title}>
        <thead>
          <tr><th scope="col">${across}</th>${series.map((name) => html`<th scope="col" class="number">${name}</th>`)}</tr>
        </thead>
        <tbody>
          ${rows.map(
            (row) => html`<tr>
              <th scope="row">${row.label}</th>${row.values.map((value) => html`<td class="number">${shown(value)}</td>`)}
            </tr>`,
          )}
        </tbody>
      </table>
    </div>
  </figure>`;
}

/**
 * A distribution, as Python has grouped it.
 * @param {{title: string, across: string, histogram: {at: number, label: string, chance: number}[]}} props
 */
export function Histogram({ title, across, histogram }) {
  const rows = histogram.map(({ at, label, chance }) => ({ at, label, values: [chance] }));
  const chance = t("odds.chance");
  return html`<${Chart} kind="bars" shares title=${title} across=${across} up=${chance} series=${[chance]} rows=${rows} />`;
}
