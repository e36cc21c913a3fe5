import { messageOf } from "../parts/toasts.js";
import { useEffect, useState } from "../ui.js";

const PAUSE_MS = 150;

/**
 * The answer to a question that changes as someone types. The last one stays up, marked stale, meanwhile.
 * @template T
 * @param {() => Promise<T | null>} ask
 * @param {string} question changes whenever `ask` would answer differently
 * @param {number} [pause] how long it must stand before it is asked, in milliseconds
 * @returns {{value?: T | null, problem?: string, stale: boolean}}
 */
export function useAnswer(ask, question, pause = PAUSE_MS) {
  const [answer, setAnswer] = useState(/** @type {{to?: string, value?: T | null, problem?: string}} */ ({}));

  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const outcome = await ask().then(
        (value) => ({ value }),
        (error) => ({ problem: messageOf(error) }),
      );
      if (wanted) setAnswer({ ...outcome, to: question });
    }, pause);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question]);

  return { ...answer, stale: answer.to !== question };
}
