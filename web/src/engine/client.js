/** The page's way to Python. Importing this module starts the main engine. */

import { effect } from "../ui.js";
import { Engine } from "./engine.js";

export { EngineError } from "./error.js";

export const engine = new Engine({ worker: Reflect.get(window, "firstWorker"), keepsDownloads: true });

effect(() => {
  document.documentElement.dataset.engine = engine.status.state;
  document.documentElement.dataset.start = engine.status.fast ? "fast" : "plain";
});

/** A further interpreter in a worker of its own, for long work. End it with `stop()`. */
export function startEngine() {
  return new Engine();
}
