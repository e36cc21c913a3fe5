/** Opening a link. It always becomes a fight of its own, so it can overwrite nothing. */

import { withoutBlankLists } from "../encounter/edits.js";
import { formData } from "../encounter/form-data.js";
import { engine } from "../engine/client.js";
import { titleOf } from "../fight/players-board.js";
import { report, reportOverView } from "../files/reports.js";
import { Button } from "../parts/button.js";
import { Dialog } from "../parts/dialog.js";
import { messageOf } from "../parts/toasts.js";
import { AS_TYPED, withText } from "../setup/fields.js";
import { storageTrouble } from "../store/database.js";
import { linkedFights } from "../store/listing.js";
import { fightsStarted } from "../store/settings.js";
import { same } from "../store/shapes.js";
import { html, useId, useState } from "../ui.js";
import { t } from "../words.js";
import { FightSession } from "../workspace/fight-session.js";
import { showNewFight, showStoredFight, showTab } from "../workspace/fights.js";
import { workspace } from "../workspace/workspace.js";
import { LinkedBoard, readPlayersLink } from "./players-link.js";

/** @typedef {import("../store/shapes.js").FightRecord} FightRecord */

/** Stops a new fight from beginning, because its link has been opened before in other words. */
class OpenedBefore extends Error {
  /** @param {string} id the fight that was made from it */
  constructor(id) {
    super();
    this.id = id;
  }
}

/** @param {string} text */
function read(text) {
  return engine.call("link.read", { text });
}

/**
 * Only Python can tell a link from the words and escapes around it, so links are compared by what they carry.
 * @param {Py.OpenedLink} shared
 * @param {FightRecord[]} linked the fights that were opened from links
 */
async function madeFrom(shared, linked) {
  for (const { id, link, save } of linked) {
    if (save.seed === shared.seed && same(await read(link ?? "").catch(() => null), shared)) return id;
  }
  return null;
}

/**
 * @param {string} text
 * @param {FightRecord[] | Promise<FightRecord[]>} linked
 */
async function beginningIn(text, linked) {
  const shared = await read(text);
  const known = await madeFrom(shared, await linked);
  if (known) throw new OpenedBefore(known);
  const { revision, save, encounter, seed } = shared;
  if (save) return { save };
  if (revision !== formData.revision)
    reportOverView({ title: t("share.other_rules"), text: t("share.other_rules_about"), mild: true });
  return { encounter: withoutBlankLists(encounter), seed, roller: await fightsStarted() };
}

/**
 * Put the link's fight in the workspace: the one already made from it, or else a new one.
 * @param {string} text
 * @returns {Promise<{opened: Promise<unknown>}>} as soon as there is something to draw
 */
async function showLink(text) {
  report.value = null;
  const link = text.slice(text.lastIndexOf("#rc") + 1).trim();
  const [known] = await linkedFights(link);
  if (known && (await showStoredFight(known.id))) return { opened: Promise.resolve() };
  /** @param {FightRecord[] | Promise<FightRecord[]>} rivals */
  const begin = (rivals) =>
    showNewFight(FightSession.begin({ origin: "link", link }, beginningIn(text, rivals)));
  const opened = begin(linkedFights()).catch(async (error) => {
    if (!(error instanceof OpenedBefore)) throw error;
    if (!(await showStoredFight(error.id))) await begin([]);
  });
  return { opened };
}

/** @param {unknown} error */
const isForPlayers = (error) => /** @type {{key?: string}} */ (error).key === "link.for_players";

/** Open the link in the address, if there is one. Resolves as soon as there is something to draw. */
export async function openAddress() {
  const { hash } = location;
  if (!hash) return;
  const clear = () =>
    location.hash === hash && history.replaceState(history.state, "", location.pathname + location.search);
  const { opened } = await showLink(hash);
  opened.then(
    // If the fight could not be stored, the address is the only copy of it.
    () => storageTrouble.value || clear(),
    (error) => {
      if (isForPlayers(error)) return location.replace(`players.html${hash}`);
      clear();
      if (!workspace.value.fight) showTab(workspace.value.tab);
      reportOverView({ title: t("share.cannot_open"), text: messageOf(error) });
    },
  );
}

/** @param {{onClose: () => void}} props */
export function OpenLinkDialog({ onClose }) {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const [forPlayers, setForPlayers] = useState(
    /** @type {import("./players-link.js").PlayersLink | null} */ (null),
  );
  const id = useId();

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    setBusy(true);
    try {
      await (await showLink(text)).opened;
      onClose();
    } catch (error) {
      const link =
        isForPlayers(error) && (await readPlayersLink(await engine.call("link.players_fragment", { text })));
      if (link) setForPlayers(link);
      else setProblem(messageOf(error));
      setBusy(false);
    }
  }

  // An app on the Home Screen would have no way back from the players' own page.
  if (forPlayers)
    return html`<${Dialog} title=${titleOf(forPlayers.view)} class="fight-whole-screen" onClose=${onClose}>
      <${LinkedBoard} link=${forPlayers} />
    <//>`;
  return html`<${Dialog} title=${t("share.open")} onClose=${onClose}>
    <form class="stack" onSubmit=${submit}>
      <div class="field">
        <label class="field-label" for=${id}>${t("share.paste")}</label>
        <textarea
          id=${id}
          class="input share-address"
          rows="4"
          autofocus
          autocapitalize="off"
          ...${AS_TYPED}
          aria-invalid=${problem ? "true" : undefined}
          aria-describedby=${`${id}-note`}
          value=${text}
          onInput=${withText(setText)}
        />
        <p id=${`${id}-note`} class=${problem ? "field-error" : "field-help"} aria-live="polite">${problem || t("share.open_about")}</p>
      </div>
      <${Button} kind="primary" type="submit" disabled=${busy || !text.trim()}>${t("share.open_it")}<//>
    </form>
  <//>`;
}
