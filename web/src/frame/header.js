/** The one bar above every view. */
import { EngineStatus } from "../engine/status.js";
import { helpAt, showHelp } from "../help/link.js";
import { OfflineStatus } from "../offline/status.js";
import { Button } from "../parts/button.js";
import { Icon } from "../parts/icon.js";
import { laterParts } from "../parts/later-parts.js";
import { MenuButton } from "../parts/menu-button.js";
import { TABS } from "../store/place.js";
import { html } from "../ui.js";
import { t } from "../words.js";
import { showTab } from "../workspace/fights.js";
import { workspace } from "../workspace/workspace.js";
import { LanguageSwitch } from "./language.js";
import { backUp, later } from "./later.js";
import { ThemeSwitch } from "./theme.js";

/** @typedef {{showDialog: (dialog: import("../app.js").DialogName) => void}} Props */

/** @param {Props} props */
function Menu({ showDialog }) {
  const hasParty = workspace.value.campaign !== null;
  const actions = () => [
    {
      icon: "add",
      label: t("setup.new"),
      detail: hasParty ? t("app.with_party") : undefined,
      run: () => later((parts) => parts.showNewEncounter()),
    },
    hasParty && { icon: "file", label: t("setup.empty"), run: () => later((parts) => parts.showEmptyForm()) },
    {
      icon: "rest",
      label: t(hasParty ? "campaign.title" : "campaign.keep_party"),
      run: () => showTab("campaign"),
    },
    { icon: "library", label: t("saved.title"), run: () => showDialog("saved") },
    { icon: "die", label: t("setup.examples"), run: () => showDialog("examples") },
    { icon: "help", label: t("manual.title"), detail: t("manual.detail"), run: () => showHelp("") },
    { icon: "download", label: t("saved.back_up"), run: backUp },
  ];
  const files = [
    { icon: "link", label: t("share.open"), run: () => showDialog("link") },
    {
      icon: "file",
      label: t("app.open_file"),
      detail: t("app.open_file_detail"),
      run: () => later((parts) => parts.chooseFile()),
    },
    {
      icon: "download",
      label: t("app.save_encounter"),
      detail: t("app.save_encounter_detail"),
      run: () => later((parts) => parts.downloadEncounter(workspace.value.draft.encounter.value)),
    },
  ];
  return html`<${MenuButton} icon="menu" label=${t("app.menu")} actions=${actions} more=${{ label: t("app.files"), actions: files }}>
    <div class="frame-menu-foot">
      <${ThemeSwitch} />
      <${LanguageSwitch} />
      <a class="button quiet" href="licences.txt" target="_blank" rel="noopener">${t("app.licences")}</a>
    </div>
  <//>`;
}

function Help() {
  const [place, parts] = [helpAt.value, laterParts.value];
  return place !== null && parts && html`<${parts.HelpDialog} key=${place} place=${place} />`;
}

/** @param {Props & {tab: import("../store/place.js").Tab}} props */
export function Header({ tab, showDialog }) {
  const tabs = TABS.filter((each) => each !== "campaign" || each === tab || workspace.value.campaign);
  return html`<header class="frame-header">
    <h1><${Icon} name="die" /><span>Roundcaller</span></h1>
    <nav aria-label=${t("app.views")}>
      ${tabs.map(
        (
          each,
        ) => html`<button type="button" aria-current=${each === tab ? "page" : undefined} onClick=${() => showTab(each)}>
          ${t(`app.tab.${each}`)}
        </button>`,
      )}
    </nav>
    <div class="frame-engine"><${EngineStatus} /></div>
    <div class="frame-tools">
      <${OfflineStatus} onBackup=${backUp} />
      <${Button} kind="quiet" icon="share" class="frame-share" onClick=${() => showDialog("share")}>
        <span>${t("share.title")}</span>
      <//>
      <${Button} kind="quiet" icon="help" class="frame-help" onClick=${() => showHelp("")}><span>${t("manual.title")}</span><//>
      <${Menu} showDialog=${showDialog} />
    </div>
  </header>
  <${Help} />`;
}
