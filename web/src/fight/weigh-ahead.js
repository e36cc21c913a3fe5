/** Weighing a caster's whole list is slow the first time, so it is done while the referee is busy elsewhere. */
import { useEffect } from "../ui.js";

const IDLE_MS = 300;

/**
 * Asks for each caster's sheet only to fill Python's caches. They go one at a time, so a tap waits for one at most.
 * @param {Py.FightView | null} view
 * @param {import("./table.js").Table["ask"]} ask
 */
export function useWeighAhead(view, ask) {
  useEffect(() => {
    let isIdle = true;
    async function weigh() {
      for (const who of view?.casters ?? []) if (isIdle) await ask("fight.sheet", { who });
    }
    // The next tap reports whatever is wrong with Python.
    const timer = setTimeout(() => weigh().catch(() => {}), IDLE_MS);
    return () => {
      isIdle = false;
      clearTimeout(timer);
    };
  }, [view]);
}
