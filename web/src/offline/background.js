/**
 * What is done for the next visit, each part only when it cannot slow this one. index.html loads this
 * module beside the app, so a release whose page is broken can still be replaced.
 */
import { engine } from "../engine/client.js";
import { prepareFastStart } from "../engine/fast-start.js";
import { keepOffline } from "./offline.js";

const RETURN_VISIT_WAIT_MS = 3000;

/** @param {(status: import("../engine/engine.js").Status) => boolean} reached */
function until(reached) {
  return new Promise((resolve) => {
    if (reached(engine.status)) resolve(null);
    else engine.subscribe((status) => reached(status) && resolve(null));
  });
}

async function prepare() {
  // Python comes first. On a first visit the service worker then takes it over with no second download.
  const started = until((status) => status.state !== "loading");
  const patience = new Promise((resolve) => setTimeout(resolve, RETURN_VISIT_WAIT_MS));
  await (navigator.serviceWorker?.controller ? Promise.race([started, patience]) : started);
  await keepOffline();
  await until((status) => status.state === "ready");
  const stored = engine.status.fast || (await prepareFastStart(engine));
  document.documentElement.dataset.nextStart = stored ? "fast" : "plain";
}

prepare();
