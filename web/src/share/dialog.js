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
import { listed, t } from "../words.js";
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
 * @param {boolean} forPlayers
 */
async function makeLink(session, asItStands, forPlayers) {
  const address = forPlayers
    ? new URL("players.html", location.href).href
    : location.origin + location.pathname;
  const lengths = [CHAT_SAFE, QR_CAPACITY, LONGEST_LINK].map((length) => length - 1 - address.length);
  const wish = { lengths, for_players: forPlayers };
  const made = await (session && asItStands
    ? session.ask("link.make", wish)
    : engine.call("link.make", { ...wish, ...(await startingPoint(session)) }));
  return { ...made, link: address + made.fragment };
}

/** @typedef {Awaited<ReturnType<typeof makeLink>>} Made */

/** @param {Made} made */
const secretsOf = (made) => ({
  secrets: listed([...made.secrets, "numbers"].map((kind) => t(`share.secret.${kind}`))),
});

/** @param {{made: Made, forPlayers: boolean}} props */
function Link({ made, forPlayers }) {
  const { link, lines } = made;
  /** The words for a referee point to a file, which the players must not be sent. @type {typeof t} */
  const say = (key, values) => t(`share.${forPlayers ? "players_" : ""}${key}`, values);
  if (link.length > LONGEST_LINK) return html`<${Notice} kind="warning">${say("too_long")}<//>`;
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
      <p class="field-help">${say("private", secretsOf(made))}</p>
      ${lines !== null && html`<p class="field-help">${say("lines", { count: lines })}</p>`}
      ${link.length > CHAT_SAFE && html`<p class="field-help">${say("long", { length: link.length })}</p>`}
      ${!fitsCode && html`<p class="field-help">${t("share.no_qr")}</p>`}
    </div>
  </div>`;
}

/** @param {{onClose: () => void}} props */
export function ShareDialog({ onClose }) {
  const [session] = useState(fightInHand);
  const [asItStands, setAsItStands] = useState(Boolean(session?.played) && workspace.value.tab === "fight");
  // Null until the referee has said. Where nothing is secret, nobody is asked.
  const [forPlayers, setForPlayers] = useState(/** @type {boolean | null} */ (null));
  const wish = `${asItStands} ${Boolean(forPlayers)}`;
  const [answer, setAnswer] = useState(
    /** @type {{wish: string, made?: Made, error?: unknown} | null} */ (null),
  );
  const made = answer?.wish === wish ? answer.made : undefined;
  const mustAsk = forPlayers === null && Boolean(made?.secrets.length);

  useEffect(() => {
    let wanted = true;
    makeLink(session, asItStands, Boolean(forPlayers)).then(
      (made) => wanted && setAnswer({ wish, made }),
      (error) => wanted && setAnswer({ wish, error }),
    );
    return () => {
      wanted = false;
    };
  }, [session, wish]);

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
    if (answer?.wish !== wish) return html`<p class="empty" role="status">${t("share.making")}</p>`;
    if (made) return !mustAsk && html`<${Link} made=${made} forPlayers=${Boolean(forPlayers)} />`;
    const { problems = [] } = /** @type {Partial<import("../engine/error.js").EngineError>} */ (answer.error);
    if (!problems.some(({ path }) => path.length > 0))
      return html`<${Notice} kind="warning">${messageOf(answer.error)}<//>`;
    const show = html`<${Button} onClick=${showFaults}>${t("share.show_faults")}<//>`;
    return html`<${Notice} kind="warning" actions=${show}>${t("share.refused")}<//>`;
  }

  const options = [
    { value: false, label: t("share.encounter") },
    { value: true, label: t("share.fight") },
  ];
  const audiences = [
    { value: true, label: t("share.for_players") },
    { value: false, label: t("share.for_referee") },
  ];
  // A file holds every secret, so it is offered only once that is known to be harmless.
  const maySave = forPlayers === null ? answer && !answer.made?.secrets.length : !forPlayers;
  const footer = maySave && html`<${Button} icon="download" onClick=${saveFile}>${t("saved.save_file")}<//>`;
  const about = forPlayers ? "players" : asItStands ? "fight" : "encounter";
  return html`<${Dialog} title=${t("share.title")} onClose=${onClose} footer=${footer} wide class="share">
    <div class="stack">
      ${session?.played && html`<${Segmented} label=${t("share.what")} options=${options} value=${asItStands} onChange=${setAsItStands} />`}
      ${made && mustAsk && html`<p class="serif" role="status">${t("share.ask_whom", secretsOf(made))}</p>`}
      ${
        (mustAsk || forPlayers !== null) &&
        html`<${Segmented} label=${t("share.whom")} options=${audiences} value=${forPlayers} onChange=${setForPlayers} />`
      }
      ${!mustAsk && html`<p class="serif">${t(`share.${about}_about`)}</p>`}
      ${outcome()}
    </div>
  <//>`;
}
