import { t } from "../words.js";

/** @typedef {{key: string, path: (string | number)[], message: string}} Problem */

/** A request that Python refused or could not answer. */
export class EngineError extends Error {
  /** @param {{message: string, problems: Problem[]}} reply */
  constructor({ message, problems }) {
    super(message);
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
  const message = t(key, { detail });
  return new EngineError({ message, problems: [{ key, path: [], message }] });
}
