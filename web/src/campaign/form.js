/** The set-up form's parts, used outside Set up. */
import { engine } from "../engine/client.js";
import { Button } from "../parts/button.js";
import { Dialog } from "../parts/dialog.js";
import { messageOf } from "../parts/toasts.js";
import { useFindings } from "../setup/findings.js";
import { Form } from "../setup/form.js";
import { html, useRef, useState } from "../ui.js";
import { t } from "../words.js";
import { Draft } from "../workspace/draft.js";

/** A draft that is no saved encounter. */
export class Scratch extends Draft {
  /** @param {(encounter: Py.WrittenEncounter) => Py.WrittenEncounter} change */
  async edit(change) {
    const before = this.encounter.value;
    this.encounter.value = change(before);
    this.history.note(before, this.encounter.value);
  }
}

/** @param {Draft} draft */
export function useFormOf(draft) {
  const findings = useFindings(draft.encounter.value, draft.refusals.value, engine.status.state === "ready");
  const [unfinished] = useState(() => new Set());
  return new Form(draft, findings, unfinished);
}

/**
 * Work that a second tap must not repeat, and whose refusal is shown where it was asked for.
 * @returns {{busy: boolean, problem: unknown, attempt: (work: () => Promise<unknown>) => Promise<void>}}
 */
export function useAttempt() {
  const running = useRef(false);
  const [state, setState] = useState({ busy: false, refusal: "" });

  /** @param {() => Promise<unknown>} work */
  async function attempt(work) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, refusal: "" });
    const refusal = await work().then(() => "", messageOf);
    running.current = false;
    setState({ busy: false, refusal });
  }

  const problem = state.refusal && html`<p class="field-error lines" role="alert">${state.refusal}</p>`;
  return { busy: state.busy, problem, attempt };
}

/**
 * A dialog that closes once its work is done, and stays as it was typed if that is refused.
 * @param {{title: string, action: string, wide?: boolean, onSubmit: () => Promise<unknown>, onClose: () => void, children?: import("../ui.js").Children}} props
 */
export function ChangeDialog({ title, action, wide, onSubmit, onClose, children }) {
  const { busy, problem, attempt } = useAttempt();
  const submit = () => attempt(() => onSubmit().then(onClose));

  /** @param {KeyboardEvent} event */
  function enter({ key, target, isComposing }) {
    if (key === "Enter" && !isComposing && target instanceof HTMLInputElement) submit();
  }

  const footer = html`<div class="grow">${problem}</div>
    <${Button} onClick=${onClose}>${t("campaign.cancel")}<//>
    <${Button} kind="primary" disabled=${busy} onClick=${submit}>${action}<//>`;
  return html`<${Dialog} title=${title} wide=${wide} onClose=${onClose} footer=${footer} class="campaign-dialog">
    <div class="stack" onKeyDown=${enter}>${children}</div>
  <//>`;
}
