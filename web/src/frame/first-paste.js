import { blankEncounter } from "../encounter/edits.js";
import { unsentFor } from "../paste/unsent.js";
import { Draft } from "../workspace/draft.js";
import { showDraft } from "../workspace/workspace.js";

/** An empty form, with the sheet that takes a stat block open for its foes. */
export function beginWithPaste() {
  const encounter = blankEncounter();
  unsentFor(encounter.sides[1]).opens = true;
  showDraft(new Draft(encounter));
}
