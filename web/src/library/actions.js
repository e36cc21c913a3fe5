/** Whole files into and out of the library. */
import { engine } from "../engine/client.js";
import { Button } from "../parts/button.js";
import { download, fileName, pickFiles } from "../parts/files.js";
import { toast, toastError } from "../parts/toasts.js";
import { listEveryCreature } from "../store/creatures.js";
import { html } from "../ui.js";
import { t } from "../words.js";
import { addBook, progress } from "./books.js";

/**
 * @param {string} title
 * @param {object} request
 */
async function downloadRoster(title, request) {
  download(fileName(title, "csv"), await engine.call("paste.roster", request), "text/csv");
}

/** @param {{encounter: Py.WrittenEncounter, side: Py.WrittenSide}} props */
export function LibraryActions({ encounter, side: { name, combatants } }) {
  async function exportOwn() {
    const own = await listEveryCreature();
    if (own.length) await downloadRoster("roundcaller library", { own });
    else toast(t("library.none_of_your_own"));
  }

  const exportSide = () => downloadRoster(String(name ?? ""), { combatants, rules: encounter.rules });

  return html`<${Button} class="library-action" icon="file" disabled=${Boolean(progress.value)} onClick=${() => pickFiles().then(addBook).catch(toastError)}>
      ${t("library.add_book")}
    <//>
    <${Button} class="library-action" icon="download" disabled=${!combatants?.length} onClick=${() => exportSide().catch(toastError)}>
      ${t("library.export_side")}
    <//>
    <${Button} class="library-action" icon="download" onClick=${() => exportOwn().catch(toastError)}>${t("library.export_own")}<//>`;
}
