/** Adding creatures without typing their numbers: a quick box, and a dialog for pastes and the library. */

import { isOn } from "../encounter/form-data.js";
import { LibraryActions } from "../library/actions.js";
import { addedText } from "../library/card.js";
import { Library } from "../library/view.js";
import { Button } from "../parts/button.js";
import { Segmented } from "../parts/choices.js";
import { Dialog } from "../parts/dialog.js";
import { messageOf, toast, toastError } from "../parts/toasts.js";
import { html, signal, useId, useLayoutEffect, useRef, useState } from "../ui.js";
import { t } from "../words.js";
import { fileDrop } from "./drop.js";
import { readPaste } from "./reading.js";
import { PasteActions, PasteBox, usePaste } from "./sheet.js";
import { EMPTY_SHEET, quickBoxes, unsentFor } from "./unsent.js";

/** @typedef {import("./reading.js").Entry} Entry */
/** @typedef {import("./reading.js").Question} Question */
/** @typedef {{tab: "paste" | "library", text?: string, file?: File}} Opening */
/** @typedef {{encounter: Py.WrittenEncounter, side: number, onAdd: (combatants: Py.WrittenCombatant[]) => unknown, onRules?: OnRules}} Props */
/** @typedef {import("./game.js").OnRules} OnRules */

/** How many quick boxes are still looking their creatures up. */
export const lookingUp = signal(0);

/** @param {Props} props */
export function AddCreatures({ encounter, side, onAdd, onRules }) {
  const unsent = unsentFor(encounter.sides[side]);
  const [text, setText] = useState(unsent.order);
  const [problem, setProblem] = useState("");
  const [questions, setQuestions] = useState(/** @type {Question[]} */ ([]));
  const [busy, setBusy] = useState(false);
  const [opening, setOpening] = useState(
    /** @type {Opening | null} */ (unsent.opens ? { tab: "paste" } : null),
  );
  const problemId = useId();
  const reply = useRef(/** @type {HTMLElement | null} */ (null));
  unsent.order = text;
  unsent.opens = false;

  useLayoutEffect(() => {
    quickBoxes.add(submit);
    return () => void quickBoxes.delete(submit);
  });

  // The box is often the last thing above the bar that starts the fight.
  useLayoutEffect(() => {
    if (problem || questions.length) reply.current?.scrollIntoView({ block: "center" });
  }, [problem, questions]);

  /** @param {Entry[]} entries */
  async function add(entries) {
    await onAdd(entries.map((entry) => entry.combatant));
  }

  /**
   * Add these, and leave in the box only what is still in question.
   * @param {Entry[]} entries
   * @param {Question[]} open
   */
  async function settle(entries, open) {
    if (entries.length) {
      await add(entries);
      toast(addedText(entries));
    }
    // The next order may already be half typed.
    setText((typed) => (typed === text ? open.map((question) => question.text).join(", ") : typed));
    setQuestions(open);
  }

  /** A plain order is added at once. Anything that needed reading is shown first. */
  async function submit() {
    if (busy || !text.trim()) return !busy;
    let settled = false;
    setBusy(true);
    lookingUp.value = lookingUp.value + 1;
    setProblem("");
    try {
      const { source, creatures, questions } = await readPaste(text, encounter, { asks: true });
      const isGuessed = creatures.some((entry) => entry.remarks?.some(({ kind }) => kind !== "rolled"));
      if (source !== "library" || isGuessed) {
        setOpening({ tab: "paste", text });
      } else {
        await settle(creatures, questions);
        settled = !questions.length;
      }
    } catch (error) {
      setProblem(messageOf(error));
    }
    lookingUp.value = lookingUp.value - 1;
    setBusy(false);
    return settled;
  }

  /** @param {Question} question */
  function ask(question) {
    const others = questions.filter((other) => other !== question);
    return html`<div class="paste-question">
      <p>${question.message}</p>
      <div class="row">
        ${question.choices.map(
          (choice) =>
            html`<${Button} onClick=${() => settle([choice], others).catch(toastError)}>${choice.label}<//>`,
        )}
        <${Button} kind="quiet" onClick=${() => settle([], others)}>${t("paste.leave_out")}<//>
      </div>
    </div>`;
  }

  /** The sheet's creatures have been added, and with them the order that it may have been opened for. */
  function finishSheet() {
    unsent.sheet = EMPTY_SHEET;
    if (opening?.text === text) settle([], []);
    setOpening(null);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    // Enter also confirms a word in a Japanese input method, which Safari reports only as key 229.
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    submit();
  }

  /** @param {ClipboardEvent} event */
  function paste(event) {
    const pasted = event.clipboardData?.getData("text") ?? "";
    // A one-line field would swallow the line ends.
    if (!/[\n\t]/.test(pasted.trim())) return;
    event.preventDefault();
    setOpening({ tab: "paste", text: pasted });
  }

  /** @param {{currentTarget: HTMLInputElement}} event */
  function type(event) {
    setText(event.currentTarget.value);
    setProblem("");
    setQuestions([]);
  }

  return html`<div class="paste-add">
    <div class="paste-quick" ...${fileDrop((file) => setOpening({ tab: "paste", file }))}>
      <input
        class="input"
        autocomplete="off"
        autocapitalize="off"
        spellcheck=${false}
        enterkeyhint="done"
        aria-label=${t("paste.quick")}
        aria-invalid=${problem ? "true" : undefined}
        aria-describedby=${problemId}
        placeholder=${t(isOn(encounter.sides[side].players) ? "paste.quick_example_party" : "paste.quick_example")}
        value=${text}
        onInput=${type}
        onKeyDown=${press}
        onPaste=${paste}
      />
      ${text.trim() && html`<${Button} kind="primary" disabled=${busy} onClick=${submit}>${t("paste.add")}<//>`}
      <div class="paste-ways">
        <${Button} icon="copy" onClick=${() => setOpening({ tab: "paste" })}>${t("paste.paste")}<//>
        <${Button} icon="library" onClick=${() => setOpening({ tab: "library" })}>${t("paste.library")}<//>
      </div>
    </div>
    <div id=${problemId} ref=${reply} aria-live="polite">
      ${problem && html`<p class="field-error">${problem}</p>`}
      ${questions.map(ask)}
    </div>
    ${
      opening &&
      html`<${AddDialog}
        opening=${opening}
        encounter=${encounter}
        side=${encounter.sides[side]}
        add=${add}
        onRules=${onRules}
        onDone=${finishSheet}
        onClose=${() => setOpening(null)}
      />`
    }
  </div>`;
}

/** @param {{opening: Opening, encounter: Py.WrittenEncounter, side: Py.WrittenSide, add: (entries: Entry[]) => Promise<void>, onRules?: OnRules, onDone: () => void, onClose: () => void}} props */
function AddDialog({ opening, encounter, side, add, onRules, onDone, onClose }) {
  const [tab, setTab] = useState(opening.tab);
  const paste = usePaste(opening, encounter, unsentFor(side));
  const tabs = ["paste", "library"].map((value) => ({ value, label: t(`paste.${value}`) }));

  /** @param {File} file */
  function open(file) {
    setTab("paste");
    paste.open(file);
  }

  /** @param {Entry} entry */
  function addOne(entry) {
    add([entry]).then(() => toast(addedText([entry])), toastError);
  }

  const footer =
    tab === "paste"
      ? html`<${PasteActions} paste=${paste} add=${add} onDone=${onDone} />`
      : html`<${LibraryActions} encounter=${encounter} side=${side} />`;
  const title = side.name ? t("paste.title_for", { side: String(side.name) }) : t("paste.title");

  return html`<div ...${fileDrop(open)}>
    <${Dialog} title=${title} onClose=${onClose} wide class="paste-dialog" footer=${footer}>
      <div class="stack">
        <${Segmented} label=${t("paste.from")} options=${tabs} value=${tab} onChange=${setTab} />
        ${tab === "paste" ? html`<${PasteBox} paste=${paste} onRules=${onRules} />` : html`<${Library} encounter=${encounter} onAdd=${addOne} />`}
      </div>
    <//>
  </div>`;
}
