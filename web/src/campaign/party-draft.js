/** The party while it is being edited. What is typed is stored at once, and counts once it is saved. */

import { identity } from "../encounter/edits.js";
import { toastError } from "../parts/toasts.js";
import { campaignWith, changeCampaign } from "../store/campaigns.js";
import { FORMAT, same, timeAfter } from "../store/shapes.js";
import { readNote, writeNote } from "../store/tab-notes.js";
import { t } from "../words.js";
import { Draft, withUnstoredEdit } from "../workspace/draft.js";

/** @typedef {import("../store/shapes.js").CampaignRecord} CampaignRecord */

/**
 * @param {Py.Campaign} campaign
 * @returns {Py.PartyForm}
 */
export function formOfParty({ party, rules }) {
  const members = party.map(({ id, entry, experience }) => ({
    id,
    entry: experience ? { ...entry, experience } : entry,
  }));
  return {
    rules,
    party: members,
    began_with: Object.fromEntries(members.map(({ id, entry }) => [id, entry])),
  };
}

/** @param {CampaignRecord} record */
export function startEditing({ id }) {
  writeNote("party", null);
  return changeCampaign(id, ({ campaign }) => ({ editing: formOfParty(campaign) }));
}

export class PartyDraft extends Draft {
  #campaign;
  /** The form as this tab last read or wrote it. */
  #base;
  /** The form knows a row through all its edits, so a member stays itself under a new name. */
  #ids;
  #written = new WeakSet();

  /** @param {CampaignRecord} record */
  constructor({ id, campaign, editing, updated }) {
    const stored = editing ?? formOfParty(campaign);
    const note = readNote("party");
    const noted = note?.campaign === id && same(note.typed?.rules, stored.rules);
    const recovered = noted ? withUnstoredEdit(note, stored, updated) : null;
    const { rules, party } = recovered ?? stored;
    const side = { name: t("setup.party"), players: true, combatants: party.map(({ entry }) => entry) };
    // Any room may have a ground, so the form offers the fields that count on one.
    super({ format: FORMAT, rules, ground: {}, sides: [side] });
    this.#campaign = id;
    this.#base = stored;
    this.#ids = new Map(party.map((member) => [identity(member.entry), member.id]));
    if (recovered) this.edit((unchanged) => unchanged);
  }

  /** @returns {Py.PartyForm} */
  typed() {
    const entries = this.encounter.value.sides[0].combatants ?? [];
    const party = entries.map((entry) => ({ id: this.#ids.get(identity(entry)) ?? "", entry }));
    return { ...this.#base, party };
  }

  /**
   * Whether a stored form is this draft's own, and not another tab's or a restore's.
   * @param {Py.PartyForm} form
   */
  owns(form) {
    return this.#written.has(form) || same(form, this.#base) || same(form, this.typed());
  }

  /** @type {Draft["note"]} */
  note() {
    const campaign = this.#campaign;
    return {
      name: "party",
      campaign,
      made: timeAfter(campaignWith(campaign)),
      typed: this.typed(),
      base: this.#base,
    };
  }

  async store() {
    const editing = this.typed();
    this.#written.add(editing);
    try {
      await changeCampaign(this.#campaign, () => ({ editing }));
      this.#base = editing;
    } catch (error) {
      toastError(error);
    }
  }

  /** Close the form, and drop what was typed. */
  async cancel() {
    await this.settled();
    await changeCampaign(this.#campaign, () => ({ editing: null }));
  }
}
