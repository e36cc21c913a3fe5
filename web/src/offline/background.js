/**
 * What is done for the next visit, each part only when it cannot slow this one. index.html loads this
 * module beside the app, so a release whose page is broken can still be replaced.
 */
import { engine } from "../engine/client.js";
import { prepareFastStart } from "../engine/fast-start.js";
import { until } from "../parts/signals.js";
import { keepOffline } from "./offline.js";

const RETURN_VISIT_WAIT_MS = 3000;

async function prepare() {
  // Python comes first. On a first visit the service worker then takes it over with no second download.
  const started = until(() => engine.status.downloadsKept || engine.status.state === "failed");
  const patience = new Promise((resolve) => setTimeout(resolve, RETURN_VISIT_WAIT_MS));
  await (navigator.serviceWorker?.controller ? Promise.race([started, patience]) : started);
  await keepOffline();
  await until(() => engine.status.state === "ready");
  const stored = engine.status.fast || (await prepareFastStart(engine));
  document.documentElement.dataset.nextStart = stored ? "fast" : "plain";
}

prepare();
