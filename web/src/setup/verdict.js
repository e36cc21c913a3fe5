/** Where the odds' one line stands. Nothing of the odds is loaded or played until the typing stops. */
import { toastError } from "../parts/toasts.js";
import { html, useEffect, useState } from "../ui.js";
import { currentSeed } from "../workspace/workspace.js";

const PAUSE_MS = 1200;

/** @param {{encounter: Py.WrittenEncounter, playable: boolean, lacking?: string}} props `lacking` says that a side is still empty */
export function VerdictLine({ encounter, playable, lacking }) {
  const [odds, setOdds] = useState(/** @type {{Verdict: unknown} | null} */ (null));
  const [rested, setRested] = useState(/** @type {Py.WrittenEncounter | null} */ (null));
  useEffect(() => {
    if (!playable) return;
    const timer = setTimeout(() => {
      setRested(encounter);
      import("../odds/verdict.js").then(setOdds, toastError);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [encounter, playable]);
  const settled = rested === encounter ? encounter : null;
  return html`<div class="odds-verdict-line">
    ${lacking && html`<p class="odds-verdict muted">${lacking}</p>`}
    ${odds && playable && html`<${odds.Verdict} encounter=${settled} seed=${currentSeed()} />`}
  </div>`;
}
