/** Each room's odds against the party as it stands. They are played one room at a time, from the top. */
import { LeftOut } from "../odds/left-out.js";
import { obstacleText, POINTS, VerdictRun } from "../odds/verdict.js";
import { ask, holdWorkers } from "../odds/workers.js";
import { Button } from "../parts/button.js";
import { Notice } from "../parts/notice.js";
import { classes, html, useEffect, useMemo, useState } from "../ui.js";
import { language, t } from "../words.js";

/** @typedef {{encounter: Py.WrittenEncounter, seed: number}} Question */

/**
 * @typedef {object} Verdict
 * @property {string} [text] the odds, unless there is an obstacle
 * @property {Py.Obstacle | null} obstacle
 * @property {Py.LeftOut | null} ofFoes what the odds leave out
 * @property {Py.LeftOut | null} ofParty
 */

const PAUSE_MS = 400;
const MOST_KEPT = 600;

/** By question. Null for a room that cannot be played as it is. */
const known = /** @type {Map<string, Verdict | null>} */ (new Map());

/**
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict | undefined>} undefined if it was stopped
 */
async function verdictOn({ encounter, seed }, signal) {
  const outline = await ask("outline", { encounter });
  const job = new VerdictRun({ subject: outline.subject, seed, points: POINTS });
  if (!outline.obstacle && !(await job.work(signal))) return undefined;
  const forecast = job.progress.value.result;
  return {
    text: forecast?.verdict,
    obstacle: outline.obstacle ?? forecast?.obstacle ?? null,
    ofFoes: outline.left_out_of_foes,
    ofParty: outline.left_out_of_party,
  };
}

/**
 * @param {(Question | null)[]} questions
 * @returns {(Verdict | null | undefined)[]} undefined until it is known
 */
export function useVerdicts(questions) {
  const lang = language.value;
  const keys = useMemo(
    () => questions.map((each) => each && JSON.stringify([lang, each])),
    [questions, lang],
  );
  const [, redraw] = useState(0);

  useEffect(() => {
    const stop = new AbortController();
    let release = () => {};
    async function play() {
      release = holdWorkers(1);
      for (const [place, key] of keys.entries()) {
        if (!key || known.has(key) || stop.signal.aborted) continue;
        const verdict = await verdictOn(/** @type {Question} */ (questions[place]), stop.signal).catch(
          () => null,
        );
        if (verdict === undefined || lang !== language.peek()) return;
        known.set(key, verdict);
        if (known.size > MOST_KEPT) known.delete([...known.keys()][0]);
        redraw((count) => count + 1);
      }
    }
    const timer = keys.some((key) => key && !known.has(key)) ? setTimeout(play, PAUSE_MS) : 0;
    return () => {
      clearTimeout(timer);
      stop.abort();
      release();
    };
  }, [keys.join()]);

  return keys.map((key) => (key ? known.get(key) : undefined));
}

/** @param {{verdict: Verdict | null | undefined}} props */
export function RoomVerdict({ verdict }) {
  function text() {
    if (!verdict) return t(verdict === null ? "campaign.unplayable" : "campaign.weighing");
    if (!verdict.obstacle) return verdict.text;
    // The way to mend the party is given once, above the rooms.
    return verdict.obstacle.of_party ? verdict.obstacle.text : obstacleText(verdict.obstacle);
  }
  return html`<p class=${classes("campaign-verdict", !verdict && "muted")}>${text()}</p>
    ${!verdict?.obstacle && html`<${LeftOut} of=${verdict?.ofFoes} />`}`;
}

/**
 * What the party brings to every room's verdict: an obstacle, or else its share of what is left out.
 * @param {{verdicts: (Verdict | null | undefined)[], onEdit: () => void}} props
 */
export function PartyCaveat({ verdicts, onEdit }) {
  const obstacle = verdicts.find((each) => each?.obstacle?.of_party)?.obstacle;
  if (!obstacle) return html`<${LeftOut} of=${verdicts.find((each) => each?.ofParty)?.ofParty} />`;
  const edit = html`<${Button} icon="add" onClick=${onEdit}>${t("odds.add_attack")}<//>`;
  return html`<${Notice} kind="warning" actions=${obstacle.kind.endsWith("unarmed") && edit}>${obstacleText(obstacle)}<//>`;
}
