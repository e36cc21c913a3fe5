/** A fight's steps as the page holds them. A large one is kept as its JSON text, which takes a fraction of the memory. */

/** @typedef {import("./shapes.js").Step} Step */

/** In events. */
const LARGE = 200;
/** Python's memory never shrinks, so it is sent about this many events at a time. */
const BATCH = 2000;

/**
 * @param {any} step as a fight file has it, though the file may be damaged
 * @returns {Step}
 */
export function heldStep(step) {
  return { step: step?.events?.length > LARGE ? JSON.stringify(step) : step };
}

/** @param {Step} held */
export function plainStep({ step }) {
  try {
    return typeof step === "string" ? JSON.parse(step) : step;
  } catch {
    // Python will refuse it as damaged.
    return step;
  }
}

/**
 * The fight file of a stored fight.
 * @param {import("./shapes.js").FightRecord} record
 * @param {Step[]} steps
 * @returns {Py.FightFile}
 */
export function saveOf(record, steps) {
  return { ...record.save, steps: steps.map(plainStep) };
}

/** @param {Step[]} steps */
export function* batches(steps) {
  let batch = [];
  let size = 0;
  for (const held of steps) {
    const step = plainStep(held);
    batch.push(step);
    size += 1 + (step?.events?.length ?? 0);
    if (size < BATCH) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  yield batch;
}
