/** How campaigns are merged: the party with its journal is one part, and each room is several. */
import { plainText } from "../../encounter/field-text.js";
import { engine } from "../../engine/client.js";
import { nameOfCampaign } from "../../store/campaigns.js";
import { same } from "../../store/shapes.js";
import { language, t } from "../../words.js";
import { decideByDate, nameOfCopy, omit, pick } from "./copies.js";
import { areRelated, descends, fingerprint, partOf, printsMatch } from "./descent.js";
import { differenceIn, fewOf } from "./differences.js";

/** @typedef {import("../../store/shapes.js").CampaignRecord} CampaignRecord */
/** @typedef {import("./copies.js").Copy<CampaignRecord>} Copy */
/** @typedef {import("./copies.js").Values} Values */

/** A room's parts are called `notes/ID` and so on. */
const ROOM_PARTS = ["name", "notes", "foes", "state", "other"];
const BESIDE_THE_PARTY = ["name", "app_dice", "rooms"];
const SLIGHT = /^(name|app_dice|order|name\/.*|state\/.*)$/;

/** @type {import("./copies.js").KindOfRecord<CampaignRecord>} */
export const campaigns = {
  nameOf: nameOfCampaign,
  asCopy: (record) => ({
    ...record,
    campaign: { ...record.campaign, name: nameOfCopy(nameOfCampaign(record)) },
  }),
  key: ({ campaign }) => campaign.name,
  entries: ({ campaign }) => keysOf(campaign.journal),
  check: ({ record }) => engine.call("campaign.check", { campaign: record.campaign }),

  parts({ record: { campaign, editing }, record }, isPlayed) {
    // A room that was only opened is no change to the party.
    const fighting = campaign.fighting && isPlayed(campaign.fighting.fight) ? campaign.fighting : null;
    const order = campaign.rooms.map(({ id }) => id);
    return {
      name: partOf(pick(campaign, ["name"])),
      app_dice: partOf(pick(campaign, ["app_dice"])),
      party: partOf({ ...omit(campaign, BESIDE_THE_PARTY), fighting }),
      editing: partOf(pick(record, ["editing"]), editing ?? null),
      order: { value: order, print: order },
      ...Object.fromEntries(campaign.rooms.flatMap((room) => partsOfRoom(room, campaign))),
    };
  },

  build(values, ours, theirs, isPlayed) {
    const rooms = orderOfRooms(values, ours, theirs).map((id) => {
      const [name, notes, foes, state, other] = ROOM_PARTS.map((part) => values[`${part}/${id}`]);
      return { id, encounter: { ...other, ...name, ...notes, ...foes }, ...state };
    });
    const before = ours.record.campaign.fighting;
    // The lock of a room that was only opened here stands, unless the other device played and discarded it.
    const stands = before && (!isPlayed(before.fight) || same(before, theirs.record.campaign.fighting));
    const fighting = stands && values.party === ours.parts.party.value ? before : values.party.fighting;
    const campaign = { ...values.name, ...values.app_dice, ...values.party, fighting, rooms };
    return { record: { ...omit(ours.record, ["editing"]), ...values.editing, campaign }, steps: [] };
  },

  async settle({ record }) {
    const campaign = await engine.call("campaign.settle", { campaign: record.campaign });
    const { editing: form } = record;
    const outdated = form && !same(form.rules, campaign.rules);
    const editing = outdated
      ? { editing: await engine.call("campaign.form", { form, rules: campaign.rules }) }
      : {};
    return { record: { ...record, campaign, ...editing }, steps: [] };
  },

  async decide(crossed, ours, theirs) {
    const byDate = decideByDate(crossed, ours, theirs, (name) => SLIGHT.test(name));
    if (!crossed.includes("party")) return byDate;
    const party = await joinedParty(ours, theirs);
    if (!party) return byDate;
    return {
      ...byDate,
      ...changedByJournal(crossed, ours, theirs),
      ...changedByJournal(crossed, theirs, ours),
      party,
    };
  },

  tiedTo(disputed, ours, theirs) {
    // A room is deleted whole.
    if (!ours.parts[disputed] || !theirs.parts[disputed])
      return ROOM_PARTS.map((part) => `${part}/${roomOfPart(disputed)}`);
    if (disputed !== "party") return [];
    // A fight that leaves the journal must leave its room as it found it.
    const entries = [...newEntries(ours, theirs), ...newEntries(theirs, ours)];
    return entries.flatMap(partsChangedBy).filter((name) => ours.parts[name] && theirs.parts[name]);
  },

  differences: (disputed, ours, theirs) => disputed.flatMap((name) => differenceOf(name, ours, theirs) ?? []),
};

/**
 * @param {Py.Room} room
 * @param {Py.Campaign} campaign
 */
function partsOfRoom({ id, encounter, ...state }, { options, journal }) {
  // The rules go with the foes, whose numbers are on their scale. `settle` then brings both into line.
  const foes = ["sides", "rules", ...Object.keys(options ?? {})];
  const timesFought = journal.filter(({ room }) => room === id).length;
  return Object.entries({
    name: partOf(pick(encounter, ["name"])),
    notes: partOf(pick(encounter, ["notes"])),
    foes: partOf(pick(encounter, foes), encounter.sides),
    // The count tells a room that was reopened from one that was never fought.
    state: partOf(state, [state, timesFought]),
    other: partOf(omit(encounter, ["name", "notes", ...foes])),
  }).map(([part, value]) => [`${part}/${id}`, value]);
}

/** @param {string} name */
function roomOfPart(name) {
  return name.slice(name.indexOf("/") + 1);
}

/**
 * The rooms that are left, in the chosen order. Those of the other copy follow the room that they follow there.
 * @param {Values} values
 * @param {Copy} ours
 * @param {Copy} theirs
 */
function orderOfRooms(values, ours, theirs) {
  const lists = /** @type {string[][]} */ ([ours.parts.order.value, theirs.parts.order.value]);
  const neitherMoved =
    printsMatch(lists[0], lists[1]) ||
    (descends(ours.descent, theirs.descent, "order") && descends(theirs.descent, ours.descent, "order"));
  // Sorting the two lists makes both devices choose the same one.
  if (neitherMoved) lists.sort();
  else if (values.order === lists[1]) lists.reverse();
  const [order, others] = lists.map((ids) => ids.filter((id) => values[`foes/${id}`]));
  others.forEach((id, n) => {
    if (!order.includes(id)) order.splice(order.indexOf(others[n - 1]) + 1, 0, id);
  });
  return order;
}

/**
 * An entry has no id, so it is known by its words and by how many with those words came before it.
 * @param {Py.JournalEntry[]} journal
 */
function keysOf(journal) {
  const counts = new Map();
  return journal.map(({ kind, on, title, lines }) => {
    const print = fingerprint([kind, on, title, lines]);
    counts.set(print, (counts.get(print) ?? 0) + 1);
    return `${print}.${counts.get(print)}`;
  });
}

/**
 * The entries of one copy's journal that are not among `known`: by default, those of the other's journal.
 * @param {Copy} copy
 * @param {Copy} other
 * @returns {Py.JournalEntry[]}
 */
function newEntries(copy, other, known = keysOf(other.record.campaign.journal)) {
  const { journal } = copy.record.campaign;
  const [keys, knownKeys] = [keysOf(journal), new Set(known)];
  return journal.filter((_, n) => !knownKeys.has(keys[n]));
}

/**
 * Whether `other` has undone, or chosen against, an entry that stands in `copy`.
 * @param {Copy} copy
 * @param {Copy} other
 */
function hasTakenBack(copy, other) {
  const { journal, undone } = other.record.campaign;
  const everHad = [...other.descent.entries, ...keysOf([...journal, ...undone.toReversed()])];
  return newEntries(copy, other, everHad).length < newEntries(copy, other).length;
}

/**
 * @param {Copy} ours
 * @param {Copy} theirs
 * @returns {Promise<object | null>} the party's part with the steps of both, if they can be joined
 */
async function joinedParty(ours, theirs) {
  if (hasTakenBack(ours, theirs) || hasTakenBack(theirs, ours)) return null;
  const branches = [
    [ours, theirs],
    [theirs, ours],
  ].map(([copy, other]) => ({
    campaign: { ...copy.record.campaign, ...copy.parts.party.value },
    entries: newEntries(copy, other),
  }));
  // With no record of their descent, an entry that only one has may be one that the other undid long ago.
  const bothWentOn = branches.every(({ entries }) => entries.length > 0);
  if (bothWentOn && !areRelated(ours.descent, theirs.descent, "party")) return null;
  const joined = await engine.call("campaign.join", { branches });
  const party = joined && omit(joined, BESIDE_THE_PARTY);
  return same(party, ours.parts.party.value) ? ours.parts.party.value : party;
}

/**
 * What an entry changed in each room, as it was before.
 * @param {Py.JournalEntry} entry
 */
function roomsBefore({ back }) {
  return /** @type {Record<string, {done?: boolean, seed?: number, sides?: unknown}>} */ (back?.rooms ?? {});
}

/** @param {Py.JournalEntry} entry */
function partsChangedBy(entry) {
  return Object.entries(roomsBefore(entry)).flatMap(([id, was]) => [
    ...(was && ("done" in was || "seed" in was) ? [`state/${id}`] : []),
    ...(was?.sides ? [`foes/${id}`] : []),
  ]);
}

/**
 * The parts that one copy's new entries changed, from just what the other copy still has.
 * @param {string[]} crossed
 * @param {Copy} copy
 * @param {Copy} other
 * @returns {Values}
 */
function changedByJournal(crossed, copy, other) {
  const names = newEntries(copy, other).flatMap((entry) => {
    const isExplained = (/** @type {string} */ name) =>
      name.startsWith("state/") ||
      same(roomsBefore(entry)[roomOfPart(name)].sides, other.parts[name].value.sides);
    return partsChangedBy(entry).filter(
      (name) => crossed.includes(name) && copy.parts[name] && other.parts[name] && isExplained(name),
    );
  });
  return Object.fromEntries(names.map((name) => [name, copy.parts[name].value]));
}

/**
 * @param {string} name
 * @param {Copy} ours
 * @param {Copy} theirs
 * @returns {import("./copies.js").Difference | null}
 */
function differenceOf(name, ours, theirs) {
  const [part] = name.split("/");
  const label = part === "state" ? "" : t(`merge.part.${part}`);
  const [a, b] = [ours.parts[name]?.value, theirs.parts[name]?.value];
  if (name === "party") return { label, ours: newsOfParty(ours, theirs), theirs: newsOfParty(theirs, ours) };
  if (name === "editing") return differenceIn(label, ...typedEntries(a, b));
  const roomName = (/** @type {string} */ id) => {
    const { value } = ours.parts[`name/${id}`] ?? theirs.parts[`name/${id}`];
    return plainText(value.name).trim() || t("campaign.unnamed_room");
  };
  if (name === "order") return differenceIn(label, a.map(roomName).join(", "), b.map(roomName).join(", "));
  if (name === part) return differenceIn(label, a[name], b[name]);
  const room = roomName(roomOfPart(name));
  const says = (/** @type {string} */ text, /** @type {(value: any) => string} */ key) => ({
    label: text,
    ours: [t(key(a))],
    theirs: [t(key(b))],
  });
  if (!a || !b)
    return part === "foes" ? says(room, (value) => (value ? "merge.room_kept" : "merge.room_gone")) : null;
  if (part === "state")
    return a.done === b.done ? null : says(room, ({ done }) => (done ? "campaign.done" : "merge.room_open"));
  const shown = (/** @type {any} */ value) =>
    part === "other" ? value : value[part === "foes" ? "sides" : part];
  return differenceIn(`${room} · ${label}`, shown(a), shown(b));
}

/**
 * @param {...{editing?: {party: Py.Member[]} | null}} forms
 * @returns {[unknown, unknown]}
 */
function typedEntries(...forms) {
  const [a, b] = forms.map(({ editing }) => editing?.party.map(({ entry }) => entry));
  return [a, b];
}

/**
 * What has happened to the party in one copy and not in the other.
 * @param {Copy} copy
 * @param {Copy} other
 */
function newsOfParty(copy, other) {
  const words = (/** @type {Record<string, string>} */ text) => text[language.value] ?? text.en;
  const news = newEntries(copy, other).flatMap(({ on, title, lines }) => [
    t("merge.value", { place: on, value: words(title) }),
    ...lines.map((line) => `– ${words(line)}`),
  ]);
  const { fighting, party } = copy.parts.party.value;
  if (fighting) news.unshift(t("merge.in_a_fight"));
  if (news.length > 0) return fewOf(news);
  const entries = (/** @type {Py.Member[]} */ members) => members.map(({ entry }) => entry);
  const inNumbers = differenceIn("", entries(party), entries(other.parts.party.value.party)).ours;
  return newEntries(other, copy).length === 0 && inNumbers.length > 0 ? inNumbers : [t("merge.no_entries")];
}
