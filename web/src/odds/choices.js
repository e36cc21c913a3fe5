/** What the referee has picked in this view. It outlasts the view. */
import { signal } from "../ui.js";

/** @typedef {Record<string, unknown>} SwitchValues Rule switches by name. */

/** Picks that make sense only for the encounter that they were made for. */
const UNPICKED = {
  fromStart: /** @type {boolean | null} */ (null),
  points: 2,
  targeting: /** @type {string | null} */ (null),
  seed: /** @type {number | null} */ (null),
  attacker: "",
  target: "",
  attackRules: /** @type {SwitchValues} */ ({}),
  houseRules: /** @type {SwitchValues} */ ({}),
  group: -1,
  counting: false,
  widths: false,
};

/** The precisions on offer, in points either way. */
export const POINTS = [2, 1, 0.5];

export const choices = signal({
  ...UNPICKED,
  encounter: /** @type {Py.WrittenEncounter | null} */ (null),
  figure: 50,
  open: /** @type {Record<string, boolean>} */ ({}),
});

/** @param {Partial<typeof choices.value>} change */
export function choose(change) {
  choices.value = { ...choices.value, ...change };
}

/** @param {Py.WrittenEncounter} encounter */
export function chooseFor(encounter) {
  if (choices.value.encounter !== encounter) choose({ ...UNPICKED, encounter });
}
