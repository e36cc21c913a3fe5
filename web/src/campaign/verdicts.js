/** Each room's odds against the party as it stands. They are played one room at a time, from the top. */
import { Simulation } from "../odds/jobs.js";
import { POINTS } from "../odds/verdict.js";
import { ask, holdWorkers } from "../odds/workers.js";
import { useEffect, useMemo, useState } from "../ui.js";
import { language } from "../words.js";

/** @typedef {{encounter: Py.WrittenEncounter, seed: number}} Question */

const PAUSE_MS = 400;
const MOST_KEPT = 600;

/** By question. Null for a room that cannot be played as it is. */
const known = /** @type {Map<string, string | null>} */ (new Map());

/**
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {Promise<string | undefined>} undefined if it was stopped
 */
async function verdictOn({ encounter, seed }, signal) {
  const { subject, ignores } = await ask("outline", { encounter });
  const job = new Simulation({ subject, seed, points: POINTS });
  return (await job.work(signal)) ? `${job.progress.value.result?.verdict} ${ignores}`.trim() : undefined;
}

/**
 * @param {(Question | null)[]} questions
 * @returns {(string | null | undefined)[]} undefined until it is known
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
