/** How many of one group it takes to move the party's chance across a figure. */
import { Button } from "../parts/button.js";
import { html, useId } from "../ui.js";
import { t } from "../words.js";
import { Chart } from "./chart.js";
import { choices, choose } from "./choices.js";
import { number } from "./figures.js";
import { HeadCount, useJob } from "./jobs.js";
import { bySide, JobProgress, Select } from "./parts.js";

/**
 * The group that was chosen; until then, the foes' largest.
 * @param {Py.Outline} outline
 * @returns {number}
 */
function chosenGroup({ groups, sides }) {
  if (groups[choices.value.group]) return choices.value.group;
  const sizes = groups.map((group) => (sides[group.side].party ? 0 : group.count));
  return sizes.indexOf(Math.max(...sizes));
}

/** @param {{job: import("./jobs.js").HeadCount, name: string}} props */
function Search({ job, name }) {
  const { result } = job.progress.value;
  const { figure } = job.question;
  const wanted = result?.wanted;
  const done = result?.done ?? wanted?.first ?? 0;
  const text = wanted ? t("odds.trying", { name, size: wanted.count }) : t("odds.rolling");
  const rows = (result?.points ?? []).map((point) => ({
    at: point.count,
    label: number(point.count),
    values: [point.value],
  }));
  return html`<${JobProgress} jobs=${[job]} share=${wanted ? done / wanted.end : 0} text=${text} />
    <p class="odds-answer" role="status">${result?.answer?.sentence}</p>
    ${
      rows.length > 0 &&
      html`<${Chart}
        kind="lines"
        shares
        title=${t("odds.by_count", { name })}
        across=${t("odds.count")}
        up=${t("odds.win_chance")}
        series=${[t("odds.win_chance")]}
        rows=${rows}
        mark=${{ value: figure, label: `${number(figure * 100)}%` }}
      />
      <p class="small muted">${t("odds.count_note")}</p>`
    }`;
}

/** @param {{outline: Py.Outline, subject: Py.Subject, seed: number}} props */
export function HowMany({ outline, subject, seed }) {
  const { figure, counting } = choices.value;
  const group = chosenGroup(outline);
  const job = useJob(HeadCount, counting ? { subject, seed, group, figure: figure / 100 } : null);
  const id = useId();
  const groups = outline.groups.map((each, value) => ({
    ...each,
    value,
  }));
  /** @param {{currentTarget: HTMLInputElement}} event */
  const slide = (event) => choose({ figure: Number(event.currentTarget.value), counting: false });
  const pick = (/** @type {string} */ index) => choose({ group: Number(index), counting: false });

  return html`<div class="odds-fields">
      <${Select} label=${t("odds.group")} value=${group} onChange=${pick}>${bySide(outline.sides, groups)}<//>
      <div class="field">
        <label class="field-label" for=${id}>${t("odds.figure", { figure })}</label>
        <input id=${id} class="odds-slider" type="range" min="1" max="99" value=${figure} onInput=${slide} />
      </div>
      <${Button} kind="primary" onClick=${() => (job ? job.resume() : choose({ counting: true }))}>${t("odds.find")}<//>
    </div>
    ${job && html`<${Search} job=${job} name=${groups[group].name} />`}`;
}
