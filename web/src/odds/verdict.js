/** The odds in one line, for Set up. They are played in a worker of their own, and only in a pause. */
import { classes, html, useEffect, useState } from "../ui.js";
import { useAnswer } from "./answers.js";
import { Simulation, useJob } from "./jobs.js";
import { ask, holdWorkers } from "./workers.js";

/** The shortest run that is ever played gives this. */
export const POINTS = 5;

/** @param {{encounter: Py.WrittenEncounter | null, seed: number}} props `encounter` is null while it is being edited */
export function Verdict({ encounter, seed }) {
  useEffect(() => holdWorkers(1), []);
  const outline = useAnswer(() => encounter && ask("outline", { encounter }), [encounter]);
  const subject = !outline.stale && outline.value?.subject;
  const job = useJob(Simulation, subject ? { subject, seed, points: POINTS } : null);
  const { stage, result } = job?.progress.value ?? {};
  // The form itself says what is wrong with an encounter that cannot be played.
  const broken = (!outline.stale && outline.error) || stage === "failed";
  const fresh = broken ? "" : stage === "done" ? `${result?.verdict} ${outline.value?.ignores}`.trim() : null;
  const [last, setLast] = useState("");
  useEffect(() => void (fresh !== null && setLast(fresh)), [fresh]);
  const text = fresh ?? last;
  if (!text) return null;
  return html`<p class=${classes("odds-verdict", fresh === null && "stale")} aria-busy=${fresh === null}>
    ${text}
  </p>`;
}
