/** Text and files into and out of the browser. */

import { t } from "../words.js";
import { onHomeScreen } from "./device.js";
import { toast } from "./toasts.js";

/** Safari reads the blob some time after the click. */
const KEEP_BLOB_MS = 60000;

/**
 * Hand a file to the referee.
 * @param {string} name
 * @param {string | Blob} text
 * @param {string} [type]
 * @returns {Promise<boolean>} whether it was handed over. It stays pending while a further tap is on offer
 */
export async function download(name, text, type = "application/json") {
  const file = new File([text], name, { type });
  // A Home Screen app has no downloads, but its share sheet has "Save to Files".
  if (onHomeScreen() && navigator.canShare?.({ files: [file] })) return shareFile(file);
  downloadFile(file);
  return true;
}

/**
 * @param {File} file
 * @returns {Promise<boolean>}
 */
async function shareFile(file) {
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    if (name === "AbortError") return false;
    // The sheet opens only straight after a tap, and a backup may take longer than that to make.
    const late = name === "NotAllowedError";
    return new Promise((resolve) => {
      const again = { label: t("saved.save_file"), run: () => resolve(shareFile(file)) };
      const text = t(late ? "saved.file_ready" : "saved.file_failed", { name: file.name });
      toast(text, { action: again, error: !late });
    });
  }
}

/** @param {File} file */
function downloadFile(file) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(file);
  anchor.download = file.name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), KEEP_BLOB_MS);
}

/**
 * A name that every file system accepts.
 * @param {string} title
 * @param {string} extension
 */
export function fileName(title, extension) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["roundcaller"];
  return `${[...words.join("-")].slice(0, 60).join("")}.${extension}`;
}

/**
 * Ask for one file. The promise stays pending if the picker is cancelled.
 * @param {string} [accept]
 * @returns {Promise<File>}
 */
export async function pickFile(accept = "") {
  return (await pickFiles(accept, false))[0];
}

/** @returns {Promise<File[]>} at least one */
export function pickFiles(accept = "", multiple = true) {
  // Safari forgets a picker whose input is not in the document.
  document.querySelector("#file-picker")?.remove();
  const input = Object.assign(document.createElement("input"), {
    id: "file-picker",
    type: "file",
    accept,
    multiple,
    hidden: true,
  });
  document.body.append(input);
  return new Promise((resolve) => {
    input.addEventListener("change", () => input.files?.[0] && resolve([...input.files]));
    input.click();
  });
}

/**
 * A file's bytes as base64, for Python to decode.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text);
  }
}

/**
 * Plain http has no clipboard API.
 * @param {string} text
 */
function copyBySelection(text) {
  const focused = document.activeElement;
  const area = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "visually-hidden",
  });
  (focused?.closest("dialog") ?? document.querySelector("dialog[open]") ?? document.body).append(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
