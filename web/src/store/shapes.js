/** What is stored, and whether a stored thing is sound enough to draw. What it means is Python's to judge. */

/** @typedef {Record<string, any>} Json An object from the database or a file, before it has been checked. */

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {number} format
 * @property {number} updated milliseconds since 1970
 * @property {string} [stamp] changes with every write, which is how a tab notices another's
 */

/** @typedef {"own" | "example" | "link" | "sample"} Origin */
/** @typedef {Kept & {encounter: Py.WrittenEncounter}} EncounterRecord */
/** @typedef {Omit<Py.CreatureRecord, "remarks"> & Partial<Py.CreatureRecord> & {book?: string}} Creature */
/** @typedef {Kept & Creature} CreatureRecord */
/** @typedef {Kept & {campaign: Py.Campaign, editing?: Py.PartyForm | null}} CampaignRecord `editing` is the party's form, until it is saved */

/**
 * @typedef {object} FightFacts
 * @property {string} name
 * @property {number} [renamed] when it was given that name
 * @property {Origin} origin
 * @property {string | null} source the id of the encounter that it was started from
 * @property {import("./place.js").RoomPlace | null} [room] the room that it was started from
 * @property {string | null} link the fragment that it was opened from
 * @property {number} roller
 * @property {Omit<Py.FightFile, "steps">} save the fight file, less its steps
 * @property {number} length how many steps it has
 * @property {boolean} played whether anything has happened in it, even if since undone
 * @property {number} round
 * @property {boolean} over
 * @property {Py.FightView | null} view what was last drawn
 * @property {import("../workspace/told-lines.js").Tail} [tail]
 */

/** @typedef {Kept & FightFacts} FightRecord */
/** @typedef {{encounters: EncounterRecord, fights: FightRecord, creatures: CreatureRecord, campaigns: CampaignRecord}} Records */
/** @typedef {{step: unknown}} Step */

export const FORMAT = 1;

/** The keys of an encounter that hold effects. */
export const EFFECT_LISTS = [
  "on_hit",
  "effects",
  "fail",
  "pass",
  "each_round",
  "when_kept",
  "when_struck",
  "at_end",
  "on_entry",
  "choose",
];

/**
 * The time for a record's next version. It is later than the last one's even if the clock was set back.
 * @param {{updated: number} | null} [record]
 */
export function timeAfter(record) {
  return Math.max(Date.now(), (Number(record?.updated) || 0) + 1);
}

/**
 * @param {unknown} value
 * @returns {value is Json}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {unknown} list
 * @param {(item: Json) => boolean} test
 */
function absentOrListOf(list, test) {
  return list == null || (Array.isArray(list) && list.every((item) => isObject(item) && test(item)));
}

/** @param {Json} holder */
function holdsAttacks(holder) {
  return absentOrListOf(holder.attacks, () => true);
}

/** @param {Json} combatant */
function isCombatant(combatant) {
  return holdsAttacks(combatant) && absentOrListOf(combatant.alternatives, holdsAttacks);
}

/**
 * Whether the form can show it. It may still be unfinished or wrong.
 * @param {unknown} encounter
 */
export function fitsForm(encounter) {
  return (
    isObject(encounter) &&
    Array.isArray(encounter.sides) &&
    absentOrListOf(encounter.sides, (side) => absentOrListOf(side.combatants, isCombatant))
  );
}

/**
 * @param {unknown} list
 * @param {(item: Json) => boolean} test
 */
function listOf(list, test) {
  return Array.isArray(list) && absentOrListOf(list, test);
}

/** @param {Json} member */
function isMember({ entry }) {
  return isObject(entry) && isCombatant(entry);
}

/** @param {Json} entry */
function isJournalEntry({ title, lines }) {
  return isObject(title) && listOf(lines, () => true);
}

/** @type {Record<string, (record: Json) => boolean>} */
const SOUND = {
  campaigns: ({ campaign, editing }) =>
    isObject(campaign) &&
    typeof campaign.name === "string" &&
    listOf(campaign.party, isMember) &&
    listOf(campaign.rooms, ({ encounter }) => fitsForm(encounter) && encounter.sides.length > 0) &&
    [campaign.journal, campaign.undone].every((entries) => listOf(entries, isJournalEntry)) &&
    (!editing || listOf(editing.party, isMember)),
  encounters: (record) => fitsForm(record.encounter),
  creatures: (record) =>
    typeof record.name === "string" && isObject(record.combatant) && isCombatant(record.combatant),
  fights: ({ name, save, length }) =>
    typeof name === "string" &&
    isObject(save) &&
    fitsForm(save.encounter) &&
    Number.isInteger(length) &&
    Number.isInteger(save.position) &&
    save.position >= 1 &&
    save.position <= length,
};

/**
 * @param {string} kind
 * @param {unknown} record
 */
export function isSound(kind, record) {
  return (
    isObject(record) &&
    record.format === FORMAT &&
    typeof record.id === "string" &&
    !Number.isNaN(new Date(record.updated).getTime()) &&
    SOUND[kind](record)
  );
}

/**
 * Whether two JSON values are equal, whatever the order of their keys.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function same(a, b) {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || Array.isArray(a) !== Array.isArray(b))
    return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

/**
 * Whether two encounters set up the same fight.
 * @param {Py.WrittenEncounter} a
 * @param {Py.WrittenEncounter} b
 */
export function sameButForName(a, b) {
  return same({ ...a, name: "" }, { ...b, name: "" });
}
