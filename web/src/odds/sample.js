/** One of the fights played, to be read. Nothing of it is stored. */
import { Log } from "../fight/log.js";
import { Dialog } from "../parts/dialog.js";
import { dotted, isolated } from "../parts/direction.js";
import { html, useMemo } from "../ui.js";
import { t } from "../words.js";
import { useAnswer } from "./answers.js";
import { Failure } from "./parts.js";
import { ask } from "./workers.js";

/** @param {Py.Fate} fate */
const fateOf = ({ name, hp, most, dead }) =>
  t(dead ? "odds.sample.dead" : "odds.sample.left", { name: isolated(name), hp, most });

/** @param {{which: string, question: object, onClose: () => void}} props */
export function Sample({ which, question, onClose }) {
  const { value: fight, error } = useAnswer(() => ask("replay", question), [question]);
  // A log that grows from nothing opens at its first line.
  const log = useMemo(() => {
    const lines = fight?.lines ?? [];
    return { count: lines.length, within: lines.slice.bind(lines) };
  }, [fight]);
  return html`<${Dialog} wide class="odds-sample" title=${t(`odds.${which}`)} onClose=${onClose}>
    ${error && html`<${Failure} error=${error} />`}
    ${
      fight
        ? html`<p>
            <b>${t(fight.winner ? "odds.sample.won" : "odds.sample.draw", { name: fight.winner, round: fight.rounds })}</b>
            ${" "}${dotted(fight.fates.map(fateOf))}
          </p>`
        : !error && html`<p role="status">${t("odds.working")}</p>`
    }
    <${Log} log=${log} />
    <p class="small muted">${t("odds.sample.only")} ${fight && fight.cut > 0 && t("odds.sample.cut", { count: fight.cut })}</p>
  <//>`;
}
