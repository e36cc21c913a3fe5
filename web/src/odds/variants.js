/** The same fight played in other ways, side by side: under other tactics, and in other widths. */
import { html } from "../ui.js";
import { t } from "../words.js";
import { roughly } from "./figures.js";
import { Simulation, useJob } from "./jobs.js";
import { JobProgress } from "./parts.js";

const MEASURES = /** @type {const} */ (["wins", "falls", "dies"]);

/**
 * A run of the headline's fight with one thing changed. It waits until the headline's run is over.
 * @param {Simulation} job
 * @param {Partial<Py.Subject> | null} change null for the headline's own run
 */
function useVariant(job, change) {
  const { question, progress } = job;
  const due = change && progress.value.stage === "done";
  const variant = useJob(
    Simulation,
    due ? { ...question, subject: { ...question.subject, ...change } } : null,
  );
  return change ? variant : job;
}

/** @param {{name: string, head: string, party?: string, columns: [string, Simulation | null][]}} props */
function Columns({ name, head, party, columns }) {
  const runs = columns.map(([, run]) => run);
  const failed = runs.filter((run) => run?.progress.value.stage === "failed");
  if (failed.length > 0) return html`<${JobProgress} jobs=${failed} share=${0} text="" />`;

  /** @type {(run: Simulation | null, measure: (typeof MEASURES)[number]) => string} */
  const figure = (run, measure) =>
    run?.progress.value.result ? roughly(run.progress.value.result[measure].value) : "…";
  const busy = runs.some((run) => run?.progress.value.stage !== "done");

  return html`<table class="table odds-table odds-tactics" aria-label=${name} aria-busy=${busy}>
    <thead>
      <tr>
        <th scope="col">${head}</th>
        ${columns.map(([label]) => html`<th scope="col" class="number">${label}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${MEASURES.map(
        (measure) => html`<tr>
          <th scope="row">${t(`odds.measure.${measure}`, { name: party })}</th>
          ${runs.map((run) => html`<td class="number">${figure(run, measure)}</td>`)}
        </tr>`,
      )}
    </tbody>
  </table>`;
}

/**
 * The headline's tactics are always among the columns, so its figures never lie outside their range.
 * @param {{job: Simulation, outline: Py.Outline}} props
 */
export function Tactics({ job, outline }) {
  const now = outline.subject.state ? "_now" : "";
  const columns = [
    ...(outline.is_one_end ? [] : [[t(`odds.tactics.own${now}`), job]]),
    [t("odds.tactics.spread"), useVariant(job, outline.is_one_end ? null : { tactics: "spread" })],
    [t("odds.tactics.weakest"), useVariant(job, { tactics: "weakest" })],
  ];
  const party = job.progress.value.result?.party;
  return html`<${Columns} name=${t("odds.tactics")} head=${t(`odds.tactics${now}`)} party=${party} columns=${columns} />`;
}

/** @param {{job: Simulation, outline: Py.Outline}} props */
export function Widths({ job, outline }) {
  const change = (/** @type {string} */ width) => (width === outline.width ? null : { width });
  const columns = [
    [t("odds.widths.corridor", { abreast: outline.corridor }), useVariant(job, change("corridor"))],
    [t("odds.widths.open"), useVariant(job, change("open"))],
  ];
  const party = job.progress.value.result?.party;
  return html`<${Columns} name=${t("odds.widths")} head=${t("odds.widths.head")} party=${party} columns=${columns} />`;
}
