/** Small pieces that the panels share. */

import { formData } from "../encounter/form-data.js";
import { Button } from "../parts/button.js";
import { Check } from "../parts/choices.js";
import { Notice } from "../parts/notice.js";
import { messageOf } from "../parts/toasts.js";
import { html, useId } from "../ui.js";
import { t } from "../words.js";
import { choices, choose } from "./choices.js";

/** @typedef {import("../ui.js").Children} Children */
/** @typedef {import("./jobs.js").Job<unknown, unknown>} Job */
/** @typedef {import("./choices.js").SwitchValues} SwitchValues */

/**
 * A section that is drawn, and so does its work, only while it is open.
 * @param {{name: string, children?: Children}} props
 */
export function Panel({ name, children }) {
  const { open } = choices.value;
  const id = useId();
  return html`<section class="odds-panel">
    <h3>
      <button
        type="button"
        aria-expanded=${Boolean(open[name])}
        aria-controls=${id}
        onClick=${() => choose({ open: { ...open, [name]: !open[name] } })}
      >
        <span>${t(`odds.panel.${name}`)}<small>${t(`odds.panel.${name}.line`)}</small></span>
      </button>
    </h3>
    <div id=${id} class="odds-panel-body" hidden=${!open[name]}>${open[name] && children}</div>
  </section>`;
}

/** @param {{figures: ({label: string, value: string, detail?: string} | false)[]}} props */
export function Figures({ figures }) {
  return html`<dl class="odds-figures">
    ${figures.map(
      (figure) =>
        figure &&
        html`<div>
          <dt>${figure.label}</dt>
          <dd><b>${figure.value}</b>${figure.detail && html`<small>${figure.detail}</small>`}</dd>
        </div>`,
    )}
  </dl>`;
}

/** @param {{error: unknown, actions?: Children}} props */
export function Failure({ error, actions }) {
  return html`<${Notice} kind="error" actions=${actions}><span class="lines">${messageOf(error)}</span><//>`;
}

/**
 * How far some jobs have got, with the way to stop them and to go on. Nothing once they are done.
 * @param {{jobs: Job[], share: number, text: string}} props
 */
export function JobProgress({ jobs, share, text }) {
  const states = jobs.map((job) => job.progress.value);
  const unfinished = jobs.filter((job) => job.progress.value.stage !== "done");
  const failed = states.find(({ stage }) => stage === "failed");
  const running = states.some(({ stage }) => stage === "running");

  function toggle() {
    for (const job of unfinished) running && !failed ? job.cancel() : job.resume();
  }

  if (failed) {
    return html`<${Failure} error=${failed.error} actions=${html`<${Button} onClick=${toggle}>${t("app.try_again")}<//>`} />`;
  }
  if (unfinished.length === 0) return null;
  return html`<div class="odds-progress">
    <label>
      <span>${running ? text : t("odds.stopped", { text })}</span>
      <progress value=${share} max="1"></progress>
    </label>
    <${Button} onClick=${toggle}>${t(running ? "odds.cancel" : "odds.carry_on")}<//>
  </div>`;
}

/** @param {{label: string, value: string | number, onChange: (value: string) => void, children?: Children}} props */
export function Select({ label, value, onChange, children }) {
  const id = useId();
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const change = (event) => onChange(event.currentTarget.value);
  return html`<div class="field">
    <label class="field-label" for=${id}>${label}</label>
    <select id=${id} class="input" value=${value} onChange=${change}>${children}</select>
  </div>`;
}

/**
 * Options under the names of their sides.
 * @param {Py.OutlineSide[]} sides
 * @param {{side: number, name: string, value: string | number}[]} options
 */
export function bySide(sides, options) {
  return sides.map((side, index) => {
    const own = options.filter((option) => option.side === index);
    if (own.length === 0) return null;
    return html`<optgroup label=${side.name}>
      ${own.map(({ name, value }) => html`<option value=${value}>${name}</option>`)}
    </optgroup>`;
  });
}

/**
 * Those of `names` in which `rules` differ from `own`.
 * @param {SwitchValues} own
 * @param {SwitchValues} rules
 * @param {string[]} names
 */
export function departures(own, rules, names) {
  return Object.fromEntries(
    names.filter((name) => rules[name] !== own[name]).map((name) => [name, rules[name]]),
  );
}

/**
 * Controls for some rule switches. `changes` holds only those that depart from the encounter's `own`.
 * @param {{names: string[], own: SwitchValues, changes: SwitchValues, onChange: (changes: SwitchValues) => void}} props
 */
export function Switches({ names, own, changes, onChange }) {
  const rules = { ...own, ...changes };
  return names.map((name) => {
    const label = t(`switch.${name}`);
    const set = (/** @type {unknown} */ value) =>
      onChange(departures(own, { ...rules, [name]: value }, names));
    const control =
      typeof own[name] === "boolean"
        ? html`<${Check} label=${label} checked=${rules[name]} onChange=${set} />`
        : html`<${Select} label=${label} value=${rules[name]} onChange=${set}>
            ${formData.switches[name].map((value) => html`<option value=${value}>${t(`switch.${name}.${value}`)}</option>`)}
          <//>`;
    return html`<div key=${name} class=${name in changes ? "odds-changed" : ""}>
      ${control}${name in changes && html`<span class="badge warning">${t("odds.changed")}</span>`}
    </div>`;
  });
}
