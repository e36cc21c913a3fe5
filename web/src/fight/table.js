/** What every part of the fight view shares: the picture that Python sent, and the ways to answer it. */
import { toastError } from "../parts/toasts.js";
import { createContext, useContext, useEffect, useState } from "../ui.js";

/**
 * A dialog over the fight.
 * @typedef {{kind: "combatant", who: number, tab?: string}
 *   | {kind: "phase", phase: string}
 *   | {kind: "ending" | "room" | "ground"}
 *   | {kind: "change", lines: Py.LogLine[]}
 *   | {kind: "reinforce" | "initiative", side: number}
 *   | {kind: "note" | "restart" | "keys" | "roller"}} Opened
 */

/**
 * A power whose targets are being picked.
 * @typedef {{who: number, power: Py.PowerOption, targets: number[]}} Aiming
 */

/**
 * @typedef {object} Table
 * @property {Py.FightView} view
 * @property {(command: object) => Promise<void>} send rejects if the command is refused
 * @property {(command: object, onRefused?: (error: import("../engine/error.js").EngineError) => void) => void} act sends, and shows a refusal
 * @property {<Op extends keyof Py.Replies>(op: Op, args?: object) => Promise<Py.Replies[Op]>} ask
 * @property {(dialog: Opened | null) => void} open
 * @property {(ids: number[]) => void} pick begins "Pick several" with these
 * @property {(chosen: {who: number, power: Py.PowerOption}) => void} aim
 */

export const TableContext = createContext(/** @type {Table} */ ({}));

export function useTable() {
  return useContext(TableContext);
}

/**
 * Python's answer to a question about the fight, asked again after every step. Null until the first.
 * @template {keyof Py.Replies} Op
 * @param {Op} op
 * @param {object} [args]
 */
export function useAsked(op, args = {}) {
  const { ask, view } = useTable();
  const [answer, setAnswer] = useState(/** @type {Py.Replies[Op] | null} */ (null));
  useEffect(() => {
    let wanted = true;
    ask(op, args).then((found) => wanted && setAnswer(found), toastError);
    return () => {
      wanted = false;
    };
  }, [op, JSON.stringify(args), view]);
  return answer;
}

/**
 * Everyone in the fight, each with its side's id.
 * @param {Py.FightView} view
 */
export function everyone(view) {
  return view.sides.flatMap((side) => side.fighters.map((fighter) => ({ ...fighter, side: side.id })));
}

/** @param {number} number */
export function withMinus(number) {
  return String(number).replace("-", "−");
}

/**
 * @param {number} first
 * @param {number} count
 */
export function range(first, count) {
  return Array.from({ length: count }, (_, index) => first + index);
}
