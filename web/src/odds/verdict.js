/** The odds in one line, for Set up. They are played in a worker of their own, and only in a pause. */
import { classes, html, useEffect, useRef } from "../ui.js";
import { useAnswer } from "./answers.js";
import { Simulation, useJob } from "./jobs.js";
import { LeftOut } from "./left-out.js";
import { ask, holdWorkers } from "./workers.js";

/** The shortest run that is ever played gives this. */
export const POINTS = 5;

/** A run that also ends once its fights prove to be a deadlock. */
export class VerdictRun extends Simulation {
  /** @param {AbortSignal} signal */
  async work(signal) {
    const stop = new AbortController();
    signal.addEventListener("abort", () => stop.abort());
    const unwatch = this.progress.subscribe(
      ({ result }) => (signal.aborted || result?.deadlocked) && stop.abort(),
    );
    const done = await super.work(stop.signal).finally(unwatch);
    return done || Boolean(this.progress.value.result?.deadlocked);
  }
}

/** @param {Py.Obstacle} obstacle */
export const obstacleText = ({ text, mend }) => `${text} ${mend}`;

/** @param {{encounter: Py.WrittenEncounter | null, seed: number}} props `encounter` is null while it is being edited */
export function Verdict({ encounter, seed }) {
  useEffect(() => holdWorkers(1), []);
  const outline = useAnswer(() => encounter && ask("outline", { encounter }), [encounter]);
  const known = outline.stale ? null : outline.value;
  const job = useJob(
    VerdictRun,
    known && !known.obstacle ? { subject: known.subject, seed, points: POINTS } : null,
  );
  const { stage, result } = job?.progress.value ?? {};
  const forecast = stage === "done" ? result : null;
  const obstacle = known?.obstacle ?? forecast?.obstacle;
  // The last verdict stays up, faded, until the next is known.
  const last = useRef(/** @type {{text: string, leftOut?: Py.LeftOut | null} | null} */ (null));
  if (obstacle) last.current = { text: obstacleText(obstacle) };
  else if (forecast) last.current = { text: forecast.verdict, leftOut: known?.left_out };
  // The form itself says what is wrong with an encounter that cannot be played.
  else if ((!outline.stale && outline.error) || stage === "failed") last.current = null;
  if (!last.current) return null;
  const stale = !obstacle && !forecast;
  return html`<p class=${classes("odds-verdict", stale && "stale")} aria-busy=${stale}>${last.current.text}</p>
    <${LeftOut} of=${last.current.leftOut} />`;
}
