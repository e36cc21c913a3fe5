import { t } from "../words.js";
import { placed } from "./places.js";

/** @typedef {Py.ProblemShown} Problem */

/** A request that Python refused or could not answer. */
export class EngineError extends Error {
  /** @param {{problems: Problem[]}} reply */
  constructor({ problems }) {
    super(placed(problems));
    this.name = "EngineError";
    this.problems = problems;
    this.key = problems[0]?.key;
  }
}

/**
 * An error of the engine itself, in the same shape as those that Python sends.
 * @param {string} key
 * @param {string} [detail]
 */
export function engineError(key, detail = "") {
  return new EngineError({ problems: [{ key, path: [], message: t(key, { detail }) }] });
}
