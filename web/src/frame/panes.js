/** The Fight and Odds views, joined to what is in the workspace. */
import { FightView } from "../fight/view.js";
import { Button } from "../parts/button.js";
import { Notice } from "../parts/notice.js";
import { messageOf, toastError } from "../parts/toasts.js";
import { Component, html, useEffect, useState } from "../ui.js";
import { t } from "../words.js";
import { restartFight } from "../workspace/fights.js";
import { currentSeed, formDiffers, showPlayers, showProblems, workspace } from "../workspace/workspace.js";
import { later } from "./later.js";

/** @typedef {import("../workspace/fight-session.js").FightSession} FightSession */

/**
 * Keeps the header, and so the saved list and backups, in reach when a view cannot be drawn.
 * It tries again whenever `subject` changes.
 * @extends {Component<{subject: unknown, expected?: boolean, children?: import("../ui.js").Children}, {failed?: {subject: unknown, error: unknown}}>}
 */
export class Guard extends Component {
  /** @param {unknown} error */
  componentDidCatch(error) {
    if (!this.props.expected) console.error(error);
    this.setState({ failed: { subject: this.props.subject, error } });
  }

  render() {
    const { failed } = this.state;
    if (!failed || failed.subject !== this.props.subject) return this.props.children;
    if (this.props.expected) return html`<p class="page empty" role="status">${t("app.waiting")}</p>`;
    const retry = html`<${Button} onClick=${() => this.setState({ failed: undefined })}>${t("app.try_again")}<//>`;
    return html`<div class="page">
      <${Notice} kind="error" actions=${retry}>${t("app.cannot_draw", { reason: messageOf(failed.error) })}<//>
    </div>`;
  }
}

/** @param {number | null} seed */
const restart = (seed) => restartFight(seed).catch(toastError);

const openWindow = () => later((parts) => parts.openPlayersWindow());

/** @param {{session: FightSession}} props */
export function FightPane({ session }) {
  const shown = session.shown.value;
  // A picture stored by another release may not suit this one. Python will soon send a fresh one.
  return html`<${Guard} subject=${shown} expected=${!shown.fresh}>
    <${FightView}
      id=${session.id}
      view=${shown.view}
      log=${shown.log}
      latest=${shown.latest}
      progress=${session.progress.value}
      seed=${session.record.save.seed}
      send=${session.send}
      ask=${session.ask}
      restart=${restart}
      forPlayers=${workspace.value.forPlayers}
      showPlayers=${showPlayers}
      openWindow=${openWindow}
    />
  <//>`;
}

/** @param {{draft: import("../workspace/draft.js").Draft, fight: FightSession | null}} props */
export function OddsPane({ draft, fight }) {
  const [odds, setOdds] = useState(/** @type {{OddsView: unknown} | null} */ (null));
  const encounter = draft.encounter.value;
  // Loaded on demand, so that the charts do not hold up the first picture of a fight.
  useEffect(() => void import("../odds/view.js").then(setOdds, toastError), []);
  if (!odds) return null;
  const view = fight?.shown.value.view;
  return html`<${Guard} subject=${encounter}>
    <${odds.OddsView}
      encounter=${encounter}
      seed=${currentSeed()}
      openSetup=${showProblems}
      fight=${fight && view ? { id: fight.id, view, ask: fight.ask } : null}
      formDiffers=${formDiffers(workspace.value)}
    />
  <//>`;
}
