/** The Set up view. */

import { freeName, identity } from "../encounter/edits.js";
import { plainText } from "../encounter/field-text.js";
import { fieldOf, formData, isBlank, writtenRules } from "../encounter/form-data.js";
import { Suggestions } from "../encounter/names.js";
import { engine } from "../engine/client.js";
import { Button } from "../parts/button.js";
import { Notice } from "../parts/notice.js";
import { toastError } from "../parts/toasts.js";
import { lookingUp } from "../paste/add.js";
import { addTypedOrders } from "../paste/unsent.js";
import { PrintButton } from "../sheet/button.js";
import { html, useEffect, useId, useState } from "../ui.js";
import { t } from "../words.js";
import { startFight } from "../workspace/fights.js";
import { currentSeed, workspace } from "../workspace/workspace.js";
import { showEmptyForm, showNewEncounter } from "./beginnings.js";
import { AS_TYPED, FieldControl, ProblemText, StrayProblems, validity, withText } from "./fields.js";
import { useFindings } from "./findings.js";
import { focusFirstProblem } from "./focus.js";
import { Form, FormContext, useForm } from "./form.js";
import { Meeting } from "./meeting.js";
import { PartySide, RoomLine } from "./room-form.js";
import { useRuleChange } from "./rule-change.js";
import { Rules } from "./rules.js";
import { Side } from "./side.js";
import { typingHandlers, UndoButtons } from "./undo.js";
import { VerdictLine } from "./verdict.js";
import { Where } from "./where.js";

/** @typedef {(dialog: import("../app.js").DialogName) => void} ShowDialog */

/** @param {{showDialog: ShowDialog}} props */
function Heading({ showDialog }) {
  const form = useForm();
  const { encounter } = form;
  const id = useId();
  const problem = form.problemsOf(encounter).name;
  return html`<div class="setup-heading">
    <div class="row setup-tools">
      <${Button} kind="quiet" icon="add" onClick=${() => showNewEncounter().catch(toastError)}>${t("setup.new")}<//>
      ${workspace.value.campaign && html`<${Button} kind="quiet" icon="file" onClick=${() => showEmptyForm()}>${t("setup.empty")}<//>`}
      <${Button} kind="quiet" icon="die" onClick=${() => showDialog("examples")}>${t("setup.examples")}<//>
      <${Button} kind="quiet" icon="library" onClick=${() => showDialog("saved")}>${t("saved.title")}<//>
      <${PrintButton} subject=${() => ({ encounter, seed: currentSeed() })} />
    </div>
    <input
      class="input setup-title"
      ...${AS_TYPED}
      ...${validity(id, problem)}
      aria-label=${t("field.encounter.name")}
      placeholder=${t("setup.name_it")}
      value=${plainText(encounter.name)}
      onInput=${withText((name) => form.set(encounter, "name", name))}
    />
    <${ProblemText} id=${id} problem=${problem} />
    <${StrayProblems} kind="encounter" record=${encounter} except=${(/** @type {string} */ key) => /^(rules|ground(\.|$)|sides$)/.test(key)} />
  </div>`;
}

/** @param {{converting: boolean, changeRules: (rules: Py.WrittenRules) => unknown}} props */
function Sides({ converting, changeRules }) {
  const form = useForm();
  const { encounter } = form;
  const sides = encounter.sides;
  const addSide = () =>
    form.insert(encounter, "sides", [{ name: freeName(t("setup.foes"), sides), combatants: [] }]);
  // A room's rules are its campaign's, and a row that has no AC yet is nobody.
  const isEmpty = sides.every((side) => (side.combatants ?? []).every(({ ac }) => isBlank(ac)));
  const onRules = isEmpty && !form.draft.room ? changeRules : undefined;
  const problem = form.problemsOf(encounter).sides;
  const tooEarly = problem?.key === "error.no_foes" && form.findings.refusals === 0;
  return html`<section class="setup-section" aria-labelledby="setup-sides">
    <h2 id="setup-sides">${t("setup.sides")}</h2>
    ${!tooEarly && html`<${ProblemText} problem=${problem} />`}
    <fieldset class="setup-sides" disabled=${converting} aria-labelledby="setup-sides">
      ${sides.map((side, index) => html`<${form.draft.holdsParty(side) ? PartySide : Side} key=${identity(side)} side=${side} index=${index} onRules=${onRules} />`)}
      <${Button} kind="quiet" icon="add" class="setup-link" disabled=${sides.length >= formData.limits.sides} onClick=${addSide}>
        ${t("setup.add_side")}
      <//>
    </fieldset>
  </section>`;
}

/** @param {{converting: boolean}} props */
function StartBar({ converting }) {
  const { draft, encounter, findings, rules } = useForm();
  const combatants = encounter.sides.flatMap((side) => side.combatants ?? []);
  const count = combatants.reduce((sum, each) => sum + Math.max(1, Math.trunc(Number(each.count)) || 1), 0);
  const incomplete = lookingUp.value > 0;
  const refused = findings.refusals > 0 && findings.count > 0;
  const problem = findings.problems.get(identity(encounter))?.sides;
  const lacking = problem?.key === "error.no_foes" ? problem.message : undefined;
  const start = async () => (await addTypedOrders()) && startFight();
  return html`<div class="setup-bar">
    <div class="setup-bar-inner">
      <${VerdictLine} encounter=${encounter} playable=${engine.status.state === "ready" && findings.count === 0}>
        ${
          refused
            ? html`<${Button} kind="quiet" icon="warning" class="danger" onClick=${focusFirstProblem}>
                ${t("setup.problems", { count: findings.count })}
              <//>`
            : html`<p class="setup-meanwhile muted">${lacking ?? `${t("setup.combatants", { count })} · ${t(`preset.${rules.preset}`)}`}</p>`
        }
      <//>
      <${UndoButtons} draft=${draft} disabled=${converting} />
      <${Button} kind="primary" disabled=${converting || incomplete} onClick=${start}>${t("setup.start")}<//>
    </div>
  </div>`;
}

/** @param {{draft: import("../workspace/draft.js").Draft, showDialog: ShowDialog}} props */
export function SetupView({ draft, showDialog }) {
  const encounter = draft.encounter.value;
  const engineReady = engine.status.state === "ready";
  const findings = useFindings(encounter, draft.refusals.value, engineReady);
  const [unfinished] = useState(() => new Set());
  const { awaited, changeRules } = useRuleChange(draft);
  const converting = awaited !== null;

  useEffect(() => {
    if (findings.refusals > 0) focusFirstProblem();
  }, [findings.refusals]);

  return html`<${FormContext.Provider} value=${new Form(draft, findings, unfinished)}>
    <div class="setup" ...${typingHandlers(draft.history)}>
      <div class="page">
        <${Heading} showDialog=${showDialog} />
        ${draft.room ? html`<${RoomLine} id=${draft.room.campaign} />` : html`<${Rules} written=${awaited ?? writtenRules(encounter)} onChange=${changeRules} />`}
        ${converting && !engineReady && html`<${Notice}>${t("setup.converting")}<//>`}
        <${Sides} converting=${converting} changeRules=${changeRules} />
        <${Where} />
        <${Meeting} />
        <div class="setup-section">
          <${FieldControl}
            kind="encounter"
            record=${encounter}
            field=${fieldOf("encounter", "notes")}
            problem=${findings.problems.get(identity(encounter))?.notes}
          />
          ${
            (draft.room || "treasure" in encounter) &&
            html`<${FieldControl} kind="encounter" record=${encounter} field=${fieldOf("encounter", "treasure")} problem=${findings.problems.get(identity(encounter))?.treasure} />`
          }
        </div>
      </div>
      <${StartBar} converting=${converting} />
      <${Suggestions} />
    </div>
  <//>`;
}
