/** The odds' own Python workers. The fight's worker is never asked to simulate, so a tap never waits. */

import { startEngine } from "../engine/client.js";
import { isIos } from "../parts/device.js";
import { until } from "../parts/signals.js";
import { computed, signal } from "../ui.js";

/** @typedef {{[Op in keyof Py.Replies as Op extends `odds.${infer Name}` ? Name : never]: Py.Replies[Op]}} OddsReplies */
/** @typedef {ReturnType<typeof startEngine>} Engine */

const FEWEST = 2;
/** iOS kills a tab that grows too large, and each worker adds about 90 MB. */
const MOST = isIos() ? 2 : 4;
/** Each holds tens of megabytes, so they are let go when the view has been shut for a while. */
const IDLE_MS = 5 * 60 * 1000;
/** Short enough for a cancel or another question to get in, long enough that messages cost little. */
const BATCH_SECONDS = 0.1;
const FASTEST_GROWTH = 4;
/** Unless the fights have proved slow, fewer are not worth a message. */
const SMALLEST_BATCH = 8;

const engines = signal(/** @type {Engine[]} */ ([]));
let idleTimer = 0;
let holders = 0;

export const workerStatus = computed(() => {
  const all = engines.value.map((engine) => engine.status);
  return {
    ready: all.some(({ state }) => state === "ready"),
    failed: all.some(({ state }) => state === "failed"),
    progress: Math.max(0, ...all.map(({ progress }) => progress)),
  };
});

function workers(fewest = 1) {
  const lacking = Math.max(0, fewest - engines.value.length);
  if (lacking) engines.value = [...engines.value, ...Array.from({ length: lacking }, startEngine)];
  return engines.value;
}

/**
 * Keep the workers until the function returned is called, and for a while after.
 * @param {number} [count] by default one for each core but the page's
 */
export function holdWorkers(count) {
  clearTimeout(idleTimer);
  holders += 1;
  workers(count ?? Math.min(MOST, Math.max(FEWEST, (navigator.hardwareConcurrency || 0) - 1)));
  return () => {
    holders -= 1;
    if (holders > 0) return;
    idleTimer = setTimeout(() => {
      for (const engine of engines.value) engine.stop();
      engines.value = [];
    }, IDLE_MS);
  };
}

export function retryWorkers() {
  for (const engine of engines.value) engine.retry();
}

/**
 * @param {Engine} engine
 * @returns {Promise<Engine>}
 */
async function whenReady(engine) {
  await until(() => engine.status.state === "ready");
  return engine;
}

/**
 * No request changes anything in a worker, so one that died with its worker can be sent again.
 * @template {keyof OddsReplies} Op
 * @param {Engine} engine
 * @param {Op} op
 * @param {object} args
 */
async function call(engine, op, args) {
  try {
    return await engine.call(`odds.${op}`, args);
  } catch (error) {
    if (/** @type {{key?: string}} */ (error).key !== "engine.restarted") throw error;
    return engine.call(`odds.${op}`, args);
  }
}

/**
 * Ask the first worker that is up.
 * @template {keyof OddsReplies} Op
 * @param {Op} op
 * @param {object} args
 * @param {string} [needs] a package that the answer needs
 */
export async function ask(op, args, needs) {
  const engine = await Promise.race(workers().map(whenReady));
  if (needs) await engine.need(needs);
  return call(engine, op, args);
}

/**
 * Play fights `first` up to `end` of a run, in batches shared among the workers. Batches are handed out in order
 * and none is abandoned, so even after an abort the fights played are just those before the number returned.
 * @param {{subject: Py.Subject, seed: number, first: number, end: number}} run
 * @param {AbortSignal} signal
 * @param {(tally: unknown, fights: number, askIdle: typeof ask) => unknown} onBatch its worker waits for it
 */
export async function playFights({ subject, seed, first, end }, signal, onBatch) {
  let next = first;

  /** @param {Engine} engine */
  async function work(engine) {
    for (let size = first > 0 ? SMALLEST_BATCH : 1; next < end && !signal.aborted && errors.length === 0; ) {
      const share = Math.max(SMALLEST_BATCH, Math.ceil((end - next) / engines.value.length));
      const batch = { first: next, fights: Math.min(size, end - next, share) };
      next += batch.fights;
      const { tally, seconds } = await call(engine, "simulate", { subject, seed, ...batch });
      size = Math.ceil(batch.fights * Math.min(FASTEST_GROWTH, BATCH_SECONDS / seconds));
      await onBatch(tally, batch.fights, (op, args) => call(engine, op, args));
    }
  }

  /** @type {Promise<unknown>[]} */
  const working = [];
  /** @type {unknown[]} */
  const errors = [];

  /** A worker joins in when it is up, so one that never starts holds nothing back. @param {Engine} engine */
  async function join(engine) {
    await whenReady(engine);
    working.push(work(engine).catch((error) => errors.push(error)));
  }

  await Promise.race(workers().map(join));
  for (const each of working) await each;
  if (errors.length > 0) throw errors[0];
  return next;
}
