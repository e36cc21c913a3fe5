/** Asking which version to keep, where this device and a file have both changed the same thing. */
import { Button } from "../parts/button.js";
import { Segmented } from "../parts/choices.js";
import { Dialog } from "../parts/dialog.js";
import { html, useMemo, useState } from "../ui.js";
import { t, when } from "../words.js";
import { KINDS } from "./merge/compare.js";

/** @typedef {import("./merge/plan.js").Choice} Choice */

const SIDES = /** @type {const} */ (["ours", "theirs"]);
const choiceOptions = () => [...SIDES, "both"].map((value) => ({ value, label: t(`merge.keep_${value}`) }));

/** @param {{dispute: import("./merge/plan.js").Dispute, choice?: Choice, onChoose: (choice: Choice) => void}} props */
function Dispute({ dispute: { comparison, parts }, choice, onChoose }) {
  const { kind, ours, theirs } = comparison;
  const name = KINDS[kind].nameOf(ours.record);
  const differences = useMemo(() => KINDS[kind].differences(parts, ours, theirs), [parts]);
  const isLater = (/** @type {typeof ours} */ { record }) =>
    record.updated > Math.min(ours.record.updated, theirs.record.updated);
  return html`<section class="merge-dispute stack">
    <h3><bdi>${name}</bdi> <span class="badge">${t(`merge.kind.${kind}`)}</span></h3>
    <table>
      <thead><tr>
        ${SIDES.map(
          (side) => html`<th scope="col">
            ${t(`merge.${side}`)} ${isLater(comparison[side]) && html`<span class="badge good">${t("merge.later")}</span>`}
            <small>${when(comparison[side].record.updated)}</small>
          </th>`,
        )}
      </tr></thead>
      ${differences.map(
        (difference) => html`<tbody>
          <tr><th colspan="2" scope="rowgroup"><bdi>${difference.label}</bdi></th></tr>
          <tr>${SIDES.map((side) => html`<td>${difference[side].map((line) => html`<p dir="auto">${line}</p>`)}</td>`)}</tr>
        </tbody>`,
      )}
    </table>
    <${Segmented} label=${t("merge.keep_which", { name })} options=${choiceOptions()} value=${choice} onChange=${onChoose} />
  </section>`;
}

/** @param {import("./reports.js").Question} props */
export function ChoiceDialog({ disputes, answer }) {
  const [choices, setChoices] = useState(
    /** @type {(Choice | undefined)[]} */ (disputes.map(() => undefined)),
  );
  const made = choices.filter((choice) => choice !== undefined);
  const forAll = choices.every((choice) => choice === choices[0]) ? choices[0] : undefined;
  const footer = html`<${Button} onClick=${() => answer(null)}>${t("campaign.cancel")}<//>
    <${Button} kind="primary" disabled=${made.length < disputes.length} onClick=${() => answer(made)}>${t("saved.restore")}<//>`;
  return html`<${Dialog} title=${t("merge.title")} wide footer=${footer} onClose=${() => answer(null)}>
    <div class="stack">
      <p>${t("merge.about")}</p>
      ${
        disputes.length > 1 &&
        html`<div class="row">
          <span>${t("merge.for_all", { count: disputes.length })}</span>
          <${Segmented} label=${t("merge.for_all", { count: disputes.length })} options=${choiceOptions()} value=${forAll} onChange=${(/** @type {Choice} */ choice) => setChoices(choices.map(() => choice))} />
        </div>`
      }
      ${disputes.map(
        (dispute, n) =>
          html`<${Dispute} dispute=${dispute} choice=${choices[n]} onChoose=${(/** @type {Choice} */ choice) => setChoices(choices.with(n, choice))} />`,
      )}
    </div>
  <//>`;
}
