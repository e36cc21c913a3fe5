/** Where a problem is, in the words of the form: Python gives it as keys, which are for files and programs. */
import { isolated } from "../parts/direction.js";
import { EFFECT_LISTS } from "../store/shapes.js";
import { hasWords, t } from "../words.js";

/** @typedef {import("./error.js").Problem} Problem */

const MOST_SHOWN = 10;

/**
 * For each key that holds further records, their kind.
 * @type {Record<string, string>}
 */
const HOLDS = {
  ...{
    rules: "rules",
    ground: "ground",
    sides: "side",
    combatants: "combatant",
    attacks: "attack",
    steps: "step",
  },
  ...{
    alternatives: "alternative",
    powers: "power",
    stances: "stance",
    order: "order",
    changes: "combatant",
    party: "combatant",
  },
  ...Object.fromEntries(EFFECT_LISTS.map((key) => [key, "effect"])),
};
const EFFECTS = [
  ...["damage", "heal", "condition", "remove", "slay", "save", "manoeuvre", "ability"],
  ...["drain", "note", "summon", "dispel", "zone", "move", "choose", "split"],
];
/**
 * The kinds whose fields are labelled in more than one place.
 * @type {Record<string, string[]>}
 */
const FORMS = {
  effect: [...EFFECTS.map((each) => `effect_${each}`), "numbers", "scope"],
  stance: ["stance", "numbers"],
};

/**
 * @param {string} kind
 * @param {string} key
 */
function labelOf(kind, key) {
  const known = (FORMS[kind] ?? [kind]).map((each) => `field.${each}.${key}`);
  if (kind === "rules") known.push(`switch.${key}`);
  if (kind === "order") known.push(`fight.order.${key}`);
  if (kind !== "step") known.push(`place.${key}`);
  const found = known.find(hasWords);
  return found ? t(found) : "";
}

/**
 * Such as "Side 2 › Orc › Attack 1 › Damage". What has no name on the page is left out: a key that was
 * mistyped, which the cause quotes, or a part of the tap just made.
 * @param {Problem} problem
 */
function placeOf({ path, owner }) {
  const parts = [];
  let kind = "encounter";
  for (const [at, key] of path.entries()) {
    if (typeof key !== "string") continue;
    const index = path[at + 1];
    const holds = kind !== "step" && Object.hasOwn(HOLDS, key);
    if (!holds || typeof index !== "number") parts.push(labelOf(kind, key));
    else if (HOLDS[key] === "combatant" && owner) parts.push(owner);
    else parts.push(t(`place.${HOLDS[key]}`, { number: index + 1 }));
    if (holds) kind = HOLDS[key];
  }
  return parts.filter(Boolean).map(isolated).join(" › ");
}

/** @param {Problem[]} problems */
export function placed(problems) {
  const lines = problems.slice(0, MOST_SHOWN).map((problem) => {
    const label = placeOf(problem);
    return label ? t("setup.problem_at", { label, problem: problem.message }) : problem.message;
  });
  const more = problems.length - MOST_SHOWN;
  return [...lines, ...(more > 0 ? [t("place.more", { count: more })] : [])].join("\n");
}
