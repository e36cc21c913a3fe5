/** The page: a header, any notices, one of its views, and at most one of the frame's dialogs. */
import { Header } from "./frame/header.js";
import { Notices } from "./frame/notices.js";
import { FightPane, Guard, OddsPane } from "./frame/panes.js";
import { laterParts } from "./parts/later-parts.js";
import { Toasts } from "./parts/toasts.js";
import { html, useState } from "./ui.js";
import { language } from "./words.js";
import { viewKey, workspace } from "./workspace/workspace.js";

const DIALOGS = /** @type {const} */ ({
  saved: "SavedDialog",
  examples: "ExamplesDialog",
  share: "ShareDialog",
  link: "OpenLinkDialog",
});

/** @typedef {keyof typeof DIALOGS} DialogName */

export function App() {
  const { tab, draft, fight } = workspace.value;
  const parts = laterParts.value;
  const lang = language.value;
  const [dialog, showDialog] = useState(/** @type {DialogName | null} */ (null));
  const session = tab === "fight" && fight;

  function view() {
    if (session) return html`<${FightPane} session=${session} />`;
    if (tab === "odds") return html`<${OddsPane} draft=${draft} fight=${fight} />`;
    if (!parts) return null;
    if (tab === "campaign")
      return html`<${Guard} subject=${workspace.value.campaign}><${parts.CampaignView} /><//>`;
    return html`<${Guard} subject=${draft}><${parts.SetupView} draft=${draft} showDialog=${showDialog} /><//>`;
  }

  return html`<${Header} tab=${tab} showDialog=${showDialog} />
    <${Notices} showDialog=${showDialog} />
    <main key=${lang + viewKey(workspace.value)} class="frame-main">${view()}</main>
    ${dialog && parts && html`<${parts[DIALOGS[dialog]]} onClose=${() => showDialog(null)} />`}
    ${parts && html`<${parts.GameQuestion} />`}
    <${Toasts} />`;
}
