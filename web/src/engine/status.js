import { html, useEffect, useState } from "../ui.js";
import { t } from "../words.js";
import { engine } from "./client.js";

/** The main engine's status, as state for a component. */
export function useEngineStatus() {
  const [status, setStatus] = useState(engine.status);
  useEffect(() => {
    setStatus(engine.status);
    return engine.subscribe(setStatus);
  }, []);
  return status;
}

/** Progress while Python loads, and a retry if it fails. Nothing once it is ready. */
export function EngineStatus() {
  const { state, step, progress, detail } = useEngineStatus();
  if (state === "ready") return null;
  if (state === "failed") {
    return html`<div class="engine-status engine-failed" role="alert">
      <span>${t(`engine.failed.${step}`)} ${detail && html`<small lang="en">${detail}</small>`}</span>
      <button type="button" onClick=${() => engine.retry()}>${t("engine.retry")}</button>
    </div>`;
  }
  return html`<label class="engine-status">
    <span>${t(`engine.step.${step}`)}</span>
    <progress value=${progress} max="1"></progress>
  </label>`;
}
