/** What every part of the form shares: the rules in force, Python's findings, and the ways to edit. */

import { changed, identity, itemsOf, withField, withItems, withoutItem } from "../encounter/edits.js";
import { isBlank, rulesOf } from "../encounter/form-data.js";
import { createContext, useContext } from "../ui.js";
import { t } from "../words.js";
import { offerUndo } from "./undo.js";

export class Form {
  /**
   * @param {import("../workspace/draft.js").Draft} draft
   * @param {import("./findings.js").Findings} findings
   * @param {Set<number>} unfinished records just added, whose empty fields are not yet mistakes
   */
  constructor(draft, findings, unfinished) {
    this.draft = draft;
    this.encounter = draft.encounter.value;
    this.rules = { ...rulesOf(this.encounter), ground: !isBlank(this.encounter.ground) };
    this.findings = findings;
    this.unfinished = unfinished;
  }

  /**
   * Findings lag behind typing, so a field that has been filled since is no longer called missing.
   * @param {Py.WrittenRecord} record
   */
  problemsOf(record) {
    const found = Object.entries(this.findings.problems.get(identity(record)) ?? {});
    return Object.fromEntries(found.filter(([key, problem]) => !problem.blank || isBlank(record[key])));
  }

  /** @param {Py.WrittenRecord} record */
  hintsOf(record) {
    return this.findings.hints.get(identity(record)) ?? {};
  }

  /** @param {Py.WrittenRecord} record */
  isTroubled(record) {
    return this.findings.troubled.has(identity(record));
  }

  /** @param {Py.WrittenRecord} record */
  isUnfinished(record) {
    return this.unfinished.has(identity(record));
  }

  /**
   * @template {Py.WrittenRecord} T
   * @param {T} record
   * @param {(record: T) => T} change
   */
  change(record, change) {
    return this.draft.edit((encounter) => changed(encounter, record, change));
  }

  /**
   * @param {Py.WrittenRecord} record
   * @param {string} key
   * @param {unknown} value
   */
  set(record, key, value) {
    this.change(record, (current) => withField(current, key, value));
  }

  /**
   * @param {Py.WrittenRecord} holder
   * @param {string} list
   * @param {Py.WrittenRecord[]} items
   * @param {number} [index]
   */
  insert(holder, list, items, index) {
    this.change(holder, (current) => withItems(current, list, items, index));
  }

  /**
   * Add a record that is still to be filled in.
   * @param {Py.WrittenRecord} holder
   * @param {string} list
   * @param {Py.WrittenRecord} item
   */
  addBlank(holder, list, item) {
    this.unfinished.add(identity(item));
    for (const attack of itemsOf(item, "attacks")) this.unfinished.add(identity(attack));
    this.insert(holder, list, [item]);
  }

  /**
   * @param {Py.WrittenRecord} holder
   * @param {string} list
   * @param {Py.WrittenRecord} item
   * @param {string} [title] what to call one that has no name
   */
  remove(holder, list, item, title = t("setup.unnamed")) {
    this.change(holder, (current) => withoutItem(current, list, item));
    offerUndo(this.draft, t("setup.removed", { name: item.name || title }));
  }

  /**
   * The menu entries that duplicate, reorder and remove an item of a list.
   * @param {Py.WrittenRecord} holder
   * @param {string} list
   * @param {Py.WrittenRecord} item
   * @param {Py.WrittenRecord} [differences] what a duplicate must not share with it
   * @param {string} [title] what to call one that has no name
   * @returns {import("../parts/dialog.js").Action[]}
   */
  listActions(holder, list, item, differences = {}, title = undefined) {
    const index = itemsOf(holder, list).indexOf(item);
    const duplicate = () =>
      this.insert(holder, list, [{ ...structuredClone(item), ...differences }], index + 1);
    /** @param {number} to */
    const move = (to) =>
      this.change(holder, (current) => withItems(withoutItem(current, list, item), list, [item], to));
    return [
      { icon: "copy", label: t("setup.duplicate"), run: duplicate },
      { icon: "up", label: t("setup.move_up"), run: () => move(index - 1), disabled: index === 0 },
      {
        icon: "down",
        label: t("setup.move_down"),
        run: () => move(index + 1),
        disabled: index === itemsOf(holder, list).length - 1,
      },
      {
        icon: "remove",
        label: t("setup.remove"),
        run: () => this.remove(holder, list, item, title),
        danger: true,
      },
    ];
  }
}

export const FormContext = createContext(/** @type {Form | null} */ (null));

export function useForm() {
  return /** @type {Form} */ (useContext(FormContext));
}
