/** How saved encounters and the library's creatures are merged. */
import { plainText } from "../../encounter/field-text.js";
import { rulesOf } from "../../encounter/form-data.js";
import { t } from "../../words.js";
import { decideByDate, nameOfCopy, omit, pick } from "./copies.js";
import { partOf } from "./descent.js";
import { differenceIn } from "./differences.js";

/** @template Shape @typedef {import("./copies.js").KindOfRecord<Shape>} KindOfRecord */

/** @param {{encounter: Py.WrittenEncounter}} record */
const armourOf = ({ encounter }) => rulesOf(encounter).armour;

/** @param {{encounter: Py.WrittenEncounter}} record */
const nameOf = ({ encounter }) => plainText(encounter.name).trim() || t("saved.untitled");

/** @type {KindOfRecord<import("../../store/shapes.js").EncounterRecord>} */
export const encounters = {
  nameOf,
  asCopy: (record) => ({ ...record, encounter: { ...record.encounter, name: nameOfCopy(nameOf(record)) } }),
  key: ({ encounter }) => encounter.name,

  parts: ({ record, record: { encounter } }) => ({
    name: partOf(pick(encounter, ["name"])),
    notes: partOf(pick(encounter, ["notes"])),
    rules: partOf(pick(encounter, ["rules"])),
    // The same number means another AC on the other scale.
    sides: partOf(pick(encounter, ["sides"]), [encounter.sides, armourOf(record)]),
    other: partOf(omit(encounter, ["name", "notes", "rules", "sides"])),
  }),

  build: (values, ours) => ({
    record: { ...ours.record, encounter: Object.assign({}, ...Object.values(values)) },
    steps: [],
  }),

  decide: (crossed, ours, theirs) => decideByDate(crossed, ours, theirs, (name) => name === "name"),

  tiedTo(disputed, ours, theirs) {
    const scaled = ["rules", "sides"];
    const onOneScale = armourOf(ours.record) === armourOf(theirs.record);
    return !onOneScale && scaled.includes(disputed) ? scaled : [];
  },

  differences: (disputed, ours, theirs) =>
    disputed.map((name) => {
      const [a, b] = [ours, theirs].map(({ parts }) =>
        name === "other" ? parts.other.value : parts[name].value[name],
      );
      return differenceIn(t(`merge.part.${name}`), a, b);
    }),
};

/** @type {KindOfRecord<import("../../store/shapes.js").CreatureRecord>} */
export const creatures = {
  nameOf: ({ name }) => name,
  asCopy(record) {
    const name = nameOfCopy(record.name);
    return { ...record, name, combatant: { ...record.combatant, name } };
  },
  // The library finds a creature by its name, so two of one name on one shelf are the same creature.
  key: ({ name, armour, book }) => [name, armour, book],
  isSame: () => true,

  parts: ({ record }) => ({
    creature: partOf(
      omit(record, ["id", "stamp", "updated"]),
      pick(record, ["name", "combatant", "armour", "book"]),
    ),
  }),

  build: ({ creature }, ours) => ({
    record: { ...creature, ...pick(ours.record, ["id", "stamp", "updated"]) },
    steps: [],
  }),

  differences: (_disputed, ours, theirs) => [
    differenceIn(t("merge.part.numbers"), ours.record.combatant, theirs.record.combatant),
  ],
};
