/** The page's way to Python. Importing this module starts the main engine. */

import { Engine } from "./engine.js";

export { EngineError } from "./error.js";

export const engine = new Engine();

engine.subscribe((status) => {
  document.documentElement.dataset.engine = status.state;
  document.documentElement.dataset.start = status.fast ? "fast" : "plain";
});

/** A further interpreter in a worker of its own, for long work. End it with `stop()`. */
export function startEngine() {
  return new Engine();
}
