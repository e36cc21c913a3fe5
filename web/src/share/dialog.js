/** Share: a link, its QR code and the system's share sheet, or a file when a link will not do. */
import { engine } from "../engine/client.js";
import { downloadEncounter, downloadFight } from "../files/files.js";
import { Button } from "../parts/button.js";
import { Segmented } from "../parts/choices.js";
import { Dialog } from "../parts/dialog.js";
import { copyText } from "../parts/files.js";
import { Notice } from "../parts/notice.js";
import { messageOf, toast } from "../parts/toasts.js";
import { html, useEffect, useState } from "../ui.js";
import { t } from "../words.js";
import { namedSave } from "../workspace/fight-file.js";
import { currentSeed, formDiffers, showProblems, workspace } from "../workspace/workspace.js";
import { QR_CAPACITY, QrCode } from "./qr-code.js";

/** @typedef {import("../workspace/fight-session.js").FightSession} FightSession */

/** Some chat apps cut a longer message. */
const CHAT_SAFE = 2000;
/** Mail programs and share sheets cannot be trusted with more. */
const LONGEST_LINK = 8000;

/** The fight that Share is about: the one on screen, or the one started from what the form holds. */
function fightInHand() {
  const { tab, fight } = workspace.value;
  return tab === "fight" || !formDiffers(workspace.value) ? fight : null;
}

/** @param {FightSession | null} session */
async function startingPoint(session) {
  await session?.ready;
  const { tab, draft } = workspace.value;
  const inForm = draft.encounter.value;
  if (!session) return { encounter: inForm, seed: currentSeed() };
  const { encounter, seed } = namedSave(session.record);
  const renamedInForm = tab !== "fight" && inForm.name !== session.record.save.encounter.name;
  return { encounter: renamedInForm ? inForm : encounter, seed };
}

/**
 * @param {FightSession | null} session
 * @param {boolean} asItStands
 */
async function makeLink(session, asItStands) {
  const address = location.origin + location.pathname;
  const lengths = [CHAT_SAFE, QR_CAPACITY, LONGEST_LINK].map((length) => length - 1 - address.length);
  const { fragment, lines } = await (session && asItStands
    ? session.ask("fight.link", { lengths })
    : engine.call("link.make", await startingPoint(session)));
  return { link: address + fragment, lines };
}

/** @param {{link: string, lines?: number}} props `lines` is how many it carries, if not the whole log */
function Link({ link, lines }) {
  if (link.length > LONGEST_LINK) return html`<${Notice} kind="warning">${t("share.too_long")}<//>`;
  const fitsCode = link.length <= QR_CAPACITY;
  const copy = async () => toast(t((await copyText(link)) ? "share.copied" : "share.not_copied"));
  // Closing the system's sheet rejects, and is no failure.
  const send = () =>
    navigator.share({ url: link }).catch((error) => (error.name === "AbortError" ? undefined : copy()));
  return html`<div class="share-link">
    ${fitsCode && html`<${QrCode} text=${link} />`}
    <div class="stack">
      <label class="field">
        <span class="field-label">${t("share.link")}</span>
        <input class="input share-address" readonly value=${link} onFocus=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => event.currentTarget.select()} />
      </label>
      <${Button} kind="primary" icon="copy" onClick=${copy}>${t("share.copy")}<//>
      ${"share" in navigator && html`<${Button} icon="share" onClick=${send}>${t("share.send")}<//>`}
      <p class="field-help">${t("share.private")}</p>
      ${lines && html`<p class="field-help">${t("share.lines", { count: lines })}</p>`}
      ${link.length > CHAT_SAFE && html`<p class="field-help">${t("share.long", { length: link.length })}</p>`}
      ${!fitsCode && html`<p class="field-help">${t("share.no_qr")}</p>`}
    </div>
  </div>`;
}

/** @param {{onClose: () => void}} props */
export function ShareDialog({ onClose }) {
  const [session] = useState(fightInHand);
  const [asItStands, setAsItStands] = useState(Boolean(session?.played) && workspace.value.tab === "fight");
  const [made, setMade] = useState(
    /** @type {{asItStands: boolean, link?: string, lines?: number, error?: unknown} | null} */ (null),
  );

  useEffect(() => {
    let wanted = true;
    makeLink(session, asItStands).then(
      (found) => wanted && setMade({ asItStands, ...found }),
      (error) => wanted && setMade({ asItStands, error }),
    );
    return () => {
      wanted = false;
    };
  }, [session, asItStands]);

  async function saveFile() {
    if (session && asItStands) return downloadFight(session.save);
    const { encounter, seed } = await startingPoint(session);
    downloadEncounter({ ...encounter, seed });
  }

  function showFaults() {
    onClose();
    showProblems();
  }

  function outcome() {
    if (made?.asItStands !== asItStands) return html`<p class="empty" role="status">${t("share.making")}</p>`;
    if (made.link) return html`<${Link} link=${made.link} lines=${made.lines} />`;
    const { problems = [] } = /** @type {Partial<import("../engine/error.js").EngineError>} */ (made.error);
    if (!problems.some(({ path }) => path.length > 0))
      return html`<${Notice} kind="warning">${messageOf(made.error)}<//>`;
    const show = html`<${Button} onClick=${showFaults}>${t("share.show_faults")}<//>`;
    return html`<${Notice} kind="warning" actions=${show}>${t("share.refused")}<//>`;
  }

  const options = [
    { value: false, label: t("share.encounter") },
    { value: true, label: t("share.fight") },
  ];
  const footer = html`<${Button} icon="download" onClick=${saveFile}>${t("saved.save_file")}<//>`;
  return html`<${Dialog} title=${t("share.title")} onClose=${onClose} footer=${footer} wide class="share">
    <div class="stack">
      ${session?.played && html`<${Segmented} label=${t("share.what")} options=${options} value=${asItStands} onChange=${setAsItStands} />`}
      <p class="serif">${t(asItStands ? "share.fight_about" : "share.encounter_about")}</p>
      ${outcome()}
    </div>
  <//>`;
}
