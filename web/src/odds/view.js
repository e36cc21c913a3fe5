/** The Odds view: one plain sentence, and the rest a tap away. */
import { Button } from "../parts/button.js";
import { Segmented } from "../parts/choices.js";
import { Notice } from "../parts/notice.js";
import { html, useEffect, useState } from "../ui.js";
import { t } from "../words.js";
import { useAnswer } from "./answers.js";
import { Attack } from "./attack.js";
import { Basis, Unarmed } from "./basis.js";
import { choices, choose, chooseFor } from "./choices.js";
import { Fates } from "./fates.js";
import { HowMany } from "./head-count.js";
import { Headline } from "./headline.js";
import { HouseRule } from "./house-rule.js";
import { Simulation, useJob } from "./jobs.js";
import { Failure, Panel } from "./parts.js";
import { Sample } from "./sample.js";
import { Tactics } from "./variants.js";
import { ask, holdWorkers, retryWorkers, workerStatus } from "./workers.js";

/**
 * @typedef {object} Props
 * @property {Py.WrittenEncounter} encounter
 * @property {number} seed
 * @property {{id: string, view: Py.FightView, ask: (op: "fight.save", args: object) => Promise<object>} | null} fight
 * @property {boolean} formDiffers whether `encounter` is not the one that the fight began from
 * @property {() => void} openSetup
 */

function Starting() {
  const { ready, failed, progress } = workerStatus.value;
  if (failed) {
    const retry = html`<${Button} onClick=${retryWorkers}>${t("app.try_again")}<//>`;
    return html`<${Notice} kind=${ready ? "warning" : "error"} actions=${retry}>
      ${t(ready ? "odds.worker_failed" : "odds.workers_failed")}
    <//>`;
  }
  if (ready) return null;
  return html`<div class="odds-progress">
    <label><span>${t("odds.starting")}</span><progress value=${progress} max="1"></progress></label>
  </div>`;
}

/** @param {{name: string, live: boolean}} props */
function Subject({ name, live }) {
  return html`<p class="odds-subject">
    <bdi>${name || t("odds.unnamed")}</bdi> <small>${t(live ? "odds.about.live" : "odds.about.start")}</small>
  </p>`;
}

/**
 * In the place of odds that would mean nothing. One attack can still be worked out.
 * @param {Props & {outline: Py.Outline & {obstacle: Py.Obstacle}, save: object | undefined}} props
 */
function NoOdds({ outline, save, openSetup }) {
  const { text, mend, kind } = outline.obstacle;
  return html`<div class="card odds-headline">
      <${Subject} name=${outline.name} live=${Boolean(save)} />
      <p class="odds-sentence" role="status">${text}</p>
      <div class="row">
        <p class="grow">${mend} ${save && kind.endsWith("unarmed") && t("odds.unarmed_live")}</p>
        <${Button} onClick=${openSetup}>${t("odds.go_to_setup")}<//>
      </div>
    </div>
    <div><${Panel} name="attack"><${Attack} outline=${outline} /><//></div>`;
}

/** @param {Props & {outline: Py.Outline, save: object | undefined}} props */
function Odds({ outline, save, seed: givenSeed, openSetup }) {
  const { subject, targeting } = outline;
  const seed = choices.value.seed ?? givenSeed;
  const job = useJob(Simulation, { subject, seed, points: choices.value.points });
  const forecast = job?.progress.value.result;
  const [sample, setSample] = useState(/** @type {{which: string, question: object} | null} */ (null));
  const fromStart = { outline, subject: { ...subject, state: null }, seed };
  const startsOver = save && html`<p class="small muted">${t("odds.starts_over")}</p>`;
  /** @type {(which: string, seed: number) => void} */
  const openSample = (which, seed) => setSample({ which, question: { subject, save, targeting, seed } });

  return html`<div class="card odds-headline">
      <${Subject} name=${outline.name} live=${Boolean(save)} />
      <${Headline} job=${job} outline=${outline} openSample=${openSample}>
        ${outline.foes_choose && html`<${Tactics} job=${job} outline=${outline} />`}
      <//>
    </div>
    <${Unarmed} unarmed=${outline.unarmed} live=${Boolean(save)} openSetup=${openSetup} />
    ${sample && html`<${Sample} ...${sample} onClose=${() => setSample(null)} />`}
    <div>
      <${Panel} name="fates"><${Fates} forecast=${forecast} sides=${outline.sides} /><//>
      <${Panel} name="attack"><${Attack} outline=${outline} /><//>
      <${Panel} name="house_rule">${startsOver}<${HouseRule} ...${fromStart} /><//>
      <${Panel} name="how_many">${startsOver}<${HowMany} ...${fromStart} /><//>
      <${Panel} name="basis"><${Basis} outline=${outline} seed=${seed} forecast=${forecast} /><//>
    </div>`;
}

/** @param {Props} props */
export function OddsView(props) {
  const { encounter, fight, formDiffers, openSetup } = props;
  chooseFor(encounter);
  const { targeting } = choices.value;
  const fromStart = choices.value.fromStart ?? formDiffers;
  useEffect(() => holdWorkers(), []);
  const underWay = fight && !fight.view.over && (fight.view.round > 0 || fight.view.can_undo) ? fight : null;
  const live = fromStart ? null : underWay;

  const { value, error } = useAnswer(async () => {
    const save = await live?.ask("fight.save", { history: false });
    return { save, outline: await ask("outline", { ...(save ? { save } : { encounter }), targeting }) };
  }, [encounter, live?.view, targeting]);

  const sources = [
    { value: false, label: t("odds.source.live") },
    { value: true, label: t("odds.source.start") },
  ];
  const toSetup = html`<${Button} onClick=${openSetup}>${t("odds.go_to_setup")}<//>`;

  return html`<div class="page odds">
    <div class="odds-top">
      <h2>${t("odds.title")}</h2>
      ${
        underWay &&
        html`<${Segmented} label=${t("odds.source")} options=${sources} value=${fromStart} onChange=${(/** @type {boolean} */ chosen) => choose({ fromStart: chosen })} />`
      }
    </div>
    <${Starting} />
    ${error && html`<${Failure} error=${error} actions=${toSetup} />`}
    ${value && html`<${value.outline.obstacle ? NoOdds : Odds} ...${props} ...${value} />`}
  </div>`;
}
