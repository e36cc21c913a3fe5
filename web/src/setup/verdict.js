/** Where the odds' one line stands. Nothing of the odds is loaded or played until the typing stops. */
import { toastError } from "../parts/toasts.js";
import { html, useEffect, useState } from "../ui.js";
import { currentSeed } from "../workspace/workspace.js";

const PAUSE_MS = 1200;

/** @param {{encounter: Py.WrittenEncounter, playable: boolean, children: import("../ui.js").Children}} props the children stand in for a verdict */
export function VerdictLine({ encounter, playable, children }) {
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
    ${children}
    ${odds && playable && html`<${odds.Verdict} encounter=${settled} seed=${currentSeed()} />`}
  </div>`;
}
