/** All that opens over the fight. It is loaded as one, after the fight's first picture. */

import { ChangeLineDialog } from "./change-line.js";
import { CombatantDialog } from "./combatant.js";
import { InitiativeDialog, KeysDialog, NoteDialog, ReinforceDialog, RestartDialog } from "./dialogs.js";
import { EndingDialog, RoomNotesDialog } from "./ending.js";
import { GroundDialog } from "./ground.js";
import { PhaseDialog } from "./phases.js";
import { RollerDialog } from "./roller.js";

export { PlayersDialog } from "./players.js";
export { Resolving } from "./resolving.js";
export { Several } from "./several.js";

export const DIALOGS = {
  combatant: CombatantDialog,
  ground: GroundDialog,
  ending: EndingDialog,
  room: RoomNotesDialog,
  change: ChangeLineDialog,
  reinforce: ReinforceDialog,
  initiative: InitiativeDialog,
  note: NoteDialog,
  restart: RestartDialog,
  keys: KeysDialog,
  roller: RollerDialog,
  phase: PhaseDialog,
};
