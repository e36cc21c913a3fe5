/** What Python has to say about the form as it is typed: its problems, and the values that tables fill in. */

import { identity, itemsOf, LISTS } from "../encounter/edits.js";
import { isBlank } from "../encounter/form-data.js";
import { engine } from "../engine/client.js";
import { toastError } from "../parts/toasts.js";
import { useEffect, useRef, useState } from "../ui.js";

/** @typedef {import("../engine/error.js").Problem} Problem */

/** @typedef {Py.Hint} Hint */

/**
 * Each map is keyed by a record's identity, so a finding stays with its record when that is moved.
 * @typedef {object} Findings
 * @property {Map<number, Record<string, Problem & {blank: boolean}>>} problems by field, and whether it was empty
 * @property {Map<number, Record<string, Hint>>} hints by field
 * @property {Set<number>} troubled records with a problem in or under them
 * @property {number} count of problems
 * @property {number} refusals the failed start that these findings account for
 */

/** Long enough that "1d" is not called a mistake on the way to "1d8". */
const TYPING_PAUSE_MS = 450;

/** @type {Findings} */
const NONE = { problems: new Map(), hints: new Map(), troubled: new Set(), count: 0, refusals: 0 };

/**
 * The records along a path, outermost first, and the field that the rest of it names.
 * @param {Py.WrittenEncounter} encounter
 * @param {(string | number)[]} path
 */
function locate(encounter, path) {
  const owners = [identity(encounter)];
  /** @type {Py.WrittenRecord} */
  let record = encounter;
  let rest = path;
  while (LISTS.includes(String(rest[0])) && typeof rest[1] === "number") {
    record = itemsOf(record, String(rest[0]))[rest[1]];
    owners.push(identity(record));
    rest = rest.slice(2);
  }
  return { owners, record, field: rest.join(".") };
}

/**
 * @template {{path: (string | number)[]}} T
 * @param {Py.WrittenEncounter} encounter
 * @param {T[]} findings
 */
function byRecord(encounter, findings) {
  /** @type {Map<number, Record<string, T>>} */
  const found = new Map();
  for (const finding of findings) {
    const { owners, field } = locate(encounter, finding.path);
    const owner = owners[owners.length - 1];
    found.set(owner, { [field]: finding, ...found.get(owner) });
  }
  return found;
}

/**
 * @param {Py.WrittenEncounter} encounter
 * @param {number} refusals
 * @returns {Promise<Findings>}
 */
async function examine(encounter, refusals) {
  const [{ problems }, hints] = await Promise.all([
    engine.call("setup.check", { encounter }),
    engine.call("setup.hints", { encounter }),
  ]);
  const marked = problems.map((problem) => {
    const { record, field } = locate(encounter, problem.path);
    return { ...problem, blank: isBlank(record[field]) };
  });
  return {
    problems: byRecord(encounter, marked),
    hints: byRecord(encounter, hints),
    troubled: new Set(problems.flatMap(({ path }) => locate(encounter, path).owners)),
    count: problems.length,
    refusals,
  };
}

/**
 * @param {Py.WrittenEncounter} encounter
 * @param {number} refusals
 * @param {boolean} engineReady nothing is asked before then, so that no queue of stale questions builds up
 */
export function useFindings(encounter, refusals, engineReady) {
  const [findings, setFindings] = useState(NONE);
  const previous = useRef(encounter);
  useEffect(() => {
    if (!engineReady) return;
    let wanted = true;
    const ask = () => examine(encounter, refusals).then((found) => wanted && setFindings(found), toastError);
    const timer = setTimeout(ask, previous.current === encounter ? 0 : TYPING_PAUSE_MS);
    previous.current = encounter;
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [encounter, refusals, engineReady]);
  return findings;
}
