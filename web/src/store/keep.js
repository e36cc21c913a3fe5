/** Storing what is open in this tab without ever overwriting another tab's work. */

import { newId } from "../parts/random.js";
import { signal } from "../ui.js";
import { announce, loadRecord, storeHeldRecords, writeRecord } from "./records.js";
import { timeAfter } from "./shapes.js";
import { withBothEdits } from "./three-way.js";

/** @typedef {import("./records.js").Write} Write */
/** @typedef {{id: string, stamp: string | undefined}} Placed */

/** The kind of thing that last had to be kept as a copy, because another tab had changed it too. */
export const lastFork = signal(/** @type {{kind: string} | null} */ (null));

/** Where a held record was put when it was caught up as a copy, by the id and stamp that its owner knows. */
const moved = /** @type {Map<string, Placed>} */ (new Map());

/**
 * Store a record; if another tab got there first, store this one beside it.
 * @param {import("./records.js").Kind} kind
 * @param {import("./shapes.js").Kept} record
 * @param {import("./shapes.js").Step[]} [steps]
 * @param {number} [from]
 */
export function keep(kind, record, steps = [], from = 0) {
  return keepWrite({ kind, record, steps, from });
}

/**
 * As `keep`. With a `base`, edits that touch different things from the other tab's are joined to them.
 * @param {Write} write
 * @returns {Promise<Placed>} where it now stands
 */
export async function keepWrite(write) {
  const record = { ...write.record, ...moved.get(`${write.record.id} ${write.record.stamp}`) };
  const outcome = await writeRecord({ ...write, record });
  return outcome === "conflict" ? reconcile({ ...write, record }) : { id: record.id, stamp: outcome.stamp };
}

/** Store what could not be stored before. */
export async function keepHeld() {
  for (const write of await storeHeldRecords()) {
    moved.set(`${write.record.id} ${write.record.stamp}`, await reconcile(write));
  }
}

/** @param {Partial<import("./shapes.js").Kept>} record */
const contentOf = ({ id: _id, stamp: _stamp, updated: _updated, ...content }) => content;

/**
 * @param {Write} write one that another tab's has crossed
 * @returns {Promise<Placed>}
 */
async function reconcile({ kind, record, steps, base }) {
  const stored = base && (await loadRecord(kind, record.id).catch(() => null))?.record;
  const joined = stored && withBothEdits(contentOf(base), contentOf(record), contentOf(stored));
  if (!joined) {
    const copy = await keep(kind, { ...record, id: newId() }, steps);
    lastFork.value = { kind };
    return copy;
  }
  const { id, stamp } = stored;
  const kept = await keepWrite({
    kind,
    record: { ...joined, id, stamp, updated: timeAfter(stored) },
    base: stored,
  });
  announce(kind, kept.id, { elsewhere: true });
  // The writer has not seen the other tab's edits. With its old stamp, its next write is joined to them too.
  return { id: kept.id, stamp: record.stamp };
}
