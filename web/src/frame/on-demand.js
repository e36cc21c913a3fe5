/** All that the frame needs besides the fight. It is loaded as one, by `later.js`. */

export { CampaignNotice } from "../campaign/fight-notice.js";
export { FightSummary } from "../campaign/summary.js";
export { CampaignView } from "../campaign/view.js";
export { ChoiceDialog } from "../files/choice-dialog.js";
export { chooseFile, downloadBackup, downloadEncounter } from "../files/files.js";
export { migrate } from "../files/first-campaign.js";
export { offerEarlierUndo } from "../files/undo-restore.js";
export { HelpDialog } from "../help/dialog.js";
export { openPlayersWindow } from "../players/referee.js";
export { SavedDialog } from "../saved/dialog.js";
export { ExamplesDialog, GameQuestion, showEmptyForm, showNewEncounter } from "../setup/beginnings.js";
export { SetupView } from "../setup/view.js";
export { ShareDialog } from "../share/dialog.js";
export { OpenLinkDialog, openAddress } from "../share/open-link.js";
