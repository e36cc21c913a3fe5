/** The page's side of the service worker: whether it works offline, and whether a new release waits. */

import { askToPersist } from "../parts/device.js";
import { signal } from "../ui.js";

/** @typedef {"preparing" | "ready" | "failed" | "insecure" | "unsupported"} OfflineState */

const RELEASE = document.documentElement.dataset.release;
const ANSWER_LIMIT_MS = 30_000;

export const offlineState = signal(firstState());
export const updateWaits = signal(false);

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** @returns {OfflineState} */
function firstState() {
  if (!isSecureContext) return "insecure";
  return navigator.serviceWorker ? "preparing" : "unsupported";
}

/** Store the site on this device, and look for a new release whenever the referee comes back to it. */
export async function keepOffline() {
  if (offlineState.value !== "preparing") return;
  navigator.serviceWorker.addEventListener("controllerchange", review);
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  await install();
}

/** Also the retry after a failure. What was stored before the failure is not downloaded again. */
export async function install() {
  offlineState.value = "preparing";
  try {
    registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
    registration.onupdatefound = () => installed().then(review);
    if (registration.active) installed().then(review);
    else await installed();
  } catch (error) {
    console.warn(`Roundcaller could not be stored for offline use. ${error}`);
  }
  await review();
}

function refresh() {
  if (offlineState.value === "failed") install();
  // No network is the usual cause of a failure here, and no news.
  else registration?.update().catch(() => {});
}

/** Resolves when the worker that is being installed, if any, has succeeded or failed. */
function installed() {
  const worker = registration?.installing;
  return new Promise((resolve) => {
    if (worker) worker.addEventListener("statechange", resolve, { once: true });
    else resolve(null);
  });
}

async function review() {
  // A first worker is "waiting" for a moment before it becomes active.
  const current = registration?.active ?? registration?.waiting;
  if (!current) {
    offlineState.value = "failed";
    return;
  }
  const waiting = registration?.waiting;
  if (waiting && waiting !== current) updateWaits.value = true;

  await activated(current);
  const answer = await ask(current, { type: "check", release: RELEASE });
  if (!answer?.complete) {
    offlineState.value = "failed";
    return;
  }
  if (answer.release !== RELEASE && !registration?.installing) updateWaits.value = true;
  if (navigator.serviceWorker.controller) {
    if (offlineState.value !== "ready") askToPersist();
    offlineState.value = "ready";
  }
}

/** @param {ServiceWorker} worker */
async function activated(worker) {
  while (worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

/**
 * Change to the new release and reload. Returns false, having changed nothing, while another window is
 * open: that one would go on as the old release with the new one's files.
 */
export async function applyUpdate() {
  const worker = registration?.waiting;
  if (worker) {
    if (!(await ask(worker, { type: "take-over" }))?.accepted) return false;
    await activated(worker);
  }
  location.reload();
  return true;
}

/**
 * @param {ServiceWorker} worker
 * @param {object} question
 * @returns {Promise<any>} Undefined if no answer comes.
 */
function ask(worker, question) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, ANSWER_LIMIT_MS);
    worker.postMessage(question, [port2]);
  });
}
