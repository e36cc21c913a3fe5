import { inheritAll } from "../encounter/edits.js";
import { rulesOf } from "../encounter/form-data.js";
import { engine } from "../engine/client.js";
import { toastError } from "../parts/toasts.js";
import { useRef, useState } from "../ui.js";

/**
 * @param {Py.WrittenEncounter} encounter
 * @param {Py.WrittenRules} rules
 */
function needsConverting(encounter, rules) {
  const peopled = encounter.sides.some((side) => side.combatants?.length);
  const [before, after] = [rulesOf(encounter), rulesOf({ rules })];
  return peopled && (before.armour !== after.armour || before.game !== after.game);
}

/**
 * Changing the rules. A change of armour scale or of game waits for Python to convert the numbers, and is `awaited` meanwhile.
 * @param {import("../workspace/draft.js").Draft} draft
 */
export function useRuleChange(draft) {
  const [awaited, setAwaited] = useState(/** @type {Py.WrittenRules | null} */ (null));
  const latest = useRef(/** @type {Py.WrittenRules | null} */ (null));

  /** @param {Py.WrittenRules} rules */
  async function convert(rules) {
    const encounter = draft.encounter.value;
    if (!needsConverting(encounter, rules))
      return void draft.edit(() => inheritAll(encounter, { ...encounter, rules }));
    setAwaited(rules);
    const converted = await engine.call("setup.change_rules", { encounter, rules });
    if (latest.current !== rules) return;
    if (draft.encounter.value === encounter) draft.edit(() => inheritAll(encounter, converted));
    else await convert(rules);
  }

  /** @param {Py.WrittenRules} rules */
  async function changeRules(rules) {
    latest.current = rules;
    await convert(rules).catch(toastError);
    if (latest.current === rules) setAwaited(null);
  }

  return { awaited, changeRules };
}
