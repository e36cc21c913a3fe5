/** One encounter under two sets of rules, side by side. */
import { formData } from "../encounter/form-data.js";
import { classes, html } from "../ui.js";
import { t } from "../words.js";
import { useAnswer } from "./answers.js";
import { choices, choose } from "./choices.js";
import { number, percent, signed } from "./figures.js";
import { Simulation, useJob } from "./jobs.js";
import { departures, JobProgress, Select, Switches } from "./parts.js";
import { ask } from "./workers.js";

/** The armour scale is only notation, and automatic play never moves, so those two switches change nothing. */
const SWITCHES = [
  "initiative",
  "timing",
  "full_attack",
  "criticals",
  "extra_attack",
  "stun",
  "surprise_round",
];
const MEASURES = /** @type {const} */ (["wins", "falls", "dies", "rounds"]);

/** @param {import("./choices.js").SwitchValues} houseRules */
const change = (houseRules) => choose({ houseRules });

/** @param {{own: Py.WrittenRules}} props */
function OtherRules({ own }) {
  const changes = choices.value.houseRules;
  const presets = Object.keys(formData.presets);
  const fits = (/** @type {string} */ name) =>
    Object.keys(departures({ ...own, ...changes }, formData.presets[name], SWITCHES)).length === 0;
  const preset = Object.keys(changes).length === 0 ? "own" : (presets.find(fits) ?? "mix");
  const take = (/** @type {string} */ name) =>
    change(departures(own, formData.presets[name] ?? own, SWITCHES));
  return html`<div class="odds-fields">
    <${Select} label=${t("odds.other_rules")} value=${preset} onChange=${take}>
      <option value="own">${t("odds.as_set_up")}</option>
      ${presets.map((name) => html`<option value=${name}>${t(`preset.${name}`)}</option>`)}
      ${preset === "mix" && html`<option value="mix">${t("odds.mix")}</option>`}
    <//>
    <${Switches} names=${SWITCHES} own=${own} changes=${changes} onChange=${change} />
  </div>`;
}

/** @param {{before: Py.ChartedForecast, after: Py.ChartedForecast, difference: Py.Comparison | undefined}} props */
function SideBySide({ before, after, difference }) {
  /** @param {(typeof MEASURES)[number]} measure */
  function row(measure) {
    const inRounds = measure === "rounds";
    const shown = (/** @type {Py.ChartedForecast} */ forecast) =>
      inRounds ? number(forecast[measure].value, 2) : percent(forecast[measure].value);
    const gap = difference?.[measure];
    const size = (/** @type {number} */ value) => (inRounds ? signed(value, 2) : signed(value * 100, 1));
    return html`<tr>
      <th scope="row">${t(`odds.measure.${measure}`, { name: before.party })}</th>
      <td class="number">${shown(before)}</td>
      <td class="number">${shown(after)}</td>
      <td class="number">
        ${
          gap &&
          html`<b>${size(gap.value)}</b>${" "}
            <span class=${classes("badge", gap.beyond_chance && "warning")}>
              ${t(gap.beyond_chance ? "odds.beyond_chance" : "odds.within_chance")}
            </span>
            <small>${t("odds.range_signed", { low: size(gap.low), high: size(gap.high) })}</small>`
        }
      </td>
    </tr>`;
  }

  return html`<table class="table odds-table odds-comparison" aria-label=${t("odds.comparison")}>
    <thead>
      <tr>
        <th scope="col"><span class="visually-hidden">${t("odds.measure")}</span></th>
        ${["as_set_up", "other_rules", "difference"].map((key) => html`<th scope="col" class="number">${t(`odds.${key}`)}</th>`)}
      </tr>
    </thead>
    <tbody>${MEASURES.map(row)}</tbody>
  </table>`;
}

/** @param {{outline: Py.Outline, subject: Py.Subject, seed: number}} props */
export function HouseRule({ outline, subject, seed }) {
  const { houseRules: rules, points } = choices.value;
  const differs = Object.keys(rules).length > 0;
  const own = useJob(Simulation, differs ? { subject, seed, points } : null);
  const other = useJob(Simulation, differs ? { subject: { ...subject, rules }, seed, points } : null);
  const jobs = own && other ? [own, other] : [];
  const [before, after] = jobs.map((job) => job.progress.value.result);
  // A verdict taken at every glance would sooner or later mistake luck for a difference.
  const settled = Boolean(before && after) && jobs.every((job) => job.progress.value.stage !== "running");
  const verdict = useAnswer(
    () => (settled ? ask("compare", { subject, before, after }) : null),
    [settled && before, settled && after],
  );
  const difference = verdict.stale ? undefined : verdict.value;
  const played = (before?.fights ?? 0) + (after?.fights ?? 0);
  const fights = Math.max(1, played, (own?.goal ?? 0) + (other?.goal ?? 0));
  const text = t("odds.progress", { done: number(played), fights: number(fights) });

  return html`<${OtherRules} own=${outline.switches} />
    ${!differs && html`<p class="empty">${t("odds.change_one")}</p>`}
    <${JobProgress} jobs=${jobs} share=${played / fights} text=${text} />
    <p class="odds-answer" role="status">${difference?.sentence}</p>
    ${before && after && html`<${SideBySide} before=${before} after=${after} difference=${difference} />`}`;
}
