/** Searching and filtering the library. */

import { Button } from "../parts/button.js";
import { Notice } from "../parts/notice.js";
import { toastError } from "../parts/toasts.js";
import { html, useEffect, useId, useState } from "../ui.js";
import { t } from "../words.js";
import { useAnswer } from "./answer.js";
import { addBook, BookStatus, summary } from "./books.js";
import { LibraryEntry } from "./entry.js";
import { BOOK, edition, loadPacks, withLibrary } from "./shelves.js";
import { AllCredits, Credit, RemoveBook, sourceName } from "./sources.js";

/** @typedef {import("./entry.js").Entry} Entry */

const AT_A_TIME = 30;
const PAUSE_MS = 30;

/** @param {{encounter: Py.WrittenEncounter, onAdd: (entry: Entry) => void}} props */
export function Library({ encounter, onAdd }) {
  const [wanted, setWanted] = useState({
    query: "",
    count: "1",
    rank: "",
    type: "",
    source: "",
    most: AT_A_TIME,
  });
  const [missing, setMissing] = useState(/** @type {string[] | null} */ (null));
  const request = { ...wanted, count: wanted.count.trim() || "1", rules: encounter.rules };
  const { value, problem, stale } = useAnswer(
    () => withLibrary("library.search", request),
    JSON.stringify([request, edition.value]),
    PAUSE_MS,
  );
  const load = () => loadPacks().then(setMissing);
  /** @param {string} key */
  const change = (key) => (/** @type {{currentTarget: {value: string}}} */ event) => {
    const typed = event.currentTarget.value;
    setWanted((before) => ({ ...before, most: key === "count" ? before.most : AT_A_TIME, [key]: typed }));
  };

  useEffect(() => void load(), []);

  const newest = summary.value;
  const [earlier] = useState(newest);
  useEffect(() => {
    if (!newest?.added || newest === earlier) return;
    setWanted((before) => ({ ...before, query: "", rank: "", type: "", source: BOOK + newest.book }));
  }, [newest]);

  // A list of choices that went with a refusal would move the fields under the referee's finger.
  const [lists, setLists] = useState(value);
  if (value && value !== lists) setLists(value);
  const sources = lists?.sources.map((source) => ({ value: source, label: sourceName(source) }));
  const source = lists?.sources.includes(wanted.source) ? wanted.source : "";

  return html`<div class="stack library" ...${filesDrop}>
    <${BookStatus} />
    <div class="library-search">
      <${Labelled} label=${t("library.search")} class="grow">
        ${(/** @type {string} */ id) => html`<input id=${id} class="input" type="search" autocomplete="off" value=${wanted.query} onInput=${change("query")} />`}
      <//>
      <${Labelled} label=${t("library.how_many")} class="library-count">
        ${(/** @type {string} */ id) => html`<input id=${id} class="input" inputmode="numeric" value=${wanted.count} onInput=${change("count")} />`}
      <//>
    </div>
    <div class="library-filters">
      <${Filter} name="rank" options=${lists?.ranks} value=${wanted.rank} onChange=${change("rank")} />
      <${Filter} name="type" options=${lists?.types} value=${wanted.type} onChange=${change("type")} />
      <${Filter} name="source" options=${sources} value=${source} onChange=${change("source")} />
    </div>
    ${missing?.map(
      (
        pack,
      ) => html`<${Notice} kind="warning" actions=${html`<${Button} onClick=${load}>${t("library.try_again")}<//>`}>
        ${t("library.no_pack", { source: sourceName(pack) })}
      <//>`,
    )}
    ${lists?.suggests_a_book && html`<p class="muted small">${t("library.whole_bestiary")}</p>`}
    <${Credit} key=${source} source=${source} />
    <div class="row">
      <p class="grow muted small" role="status">
        ${value && missing ? t(value.total ? "library.matches" : "library.no_match", { count: value.total }) : !problem && t("paste.reading")}
      </p>
      <${RemoveBook} source=${source} />
    </div>
    ${problem && html`<${Notice} kind="error">${problem}<//>`}
    <ul class="library-list" aria-busy=${stale} aria-label=${t("paste.library")}>
      ${value?.creatures.map((entry) => html`<${LibraryEntry} key=${entry.key} entry=${entry} rules=${encounter.rules} disabled=${stale} onAdd=${onAdd} />`)}
    </ul>
    ${
      value &&
      value.creatures.length < value.total &&
      html`<${Button} onClick=${() => setWanted({ ...wanted, most: wanted.most + AT_A_TIME })}>${t("library.show_more")}<//>`
    }
    <${AllCredits} />
  </div>`;
}

/** Files dropped on the library go into it, where elsewhere in the dialog they are a paste. */
const filesDrop = {
  /** @param {DragEvent} event */
  onDrop(event) {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    event.stopPropagation();
    addBook(files).catch(toastError);
  },
};

/** @param {{label: string, class?: string, children: (id: string) => unknown}} props */
function Labelled({ label, class: extra = "", children }) {
  const id = useId();
  return html`<div class=${`field ${extra}`}><label class="field-label" for=${id}>${label}</label>${children(id)}</div>`;
}

/** @param {{name: string, options?: Py.FilterOption[], value: string, onChange: unknown}} props */
function Filter({ name, options = [], value, onChange }) {
  return html`<${Labelled} label=${t(`library.filter.${name}`)}>
    ${(/** @type {string} */ id) => html`<select id=${id} class="input" value=${value} onChange=${onChange}>
      <option value="">${t("library.any")}</option>
      ${options.map((option) => html`<option key=${option.value} value=${option.value}>${option.label}</option>`)}
    </select>`}
  <//>`;
}
