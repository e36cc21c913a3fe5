/** A link for players, read with no Python so that it opens at once on a player's phone. */
import { Board } from "../fight/players-board.js";
import { Notice } from "../parts/notice.js";
import { html, useErrorBoundary } from "../ui.js";
import { t } from "../words.js";

/** @typedef {{lang: string, view: Py.PlayersView}} PlayersLink */

/** Share makes none over 8,000 characters. This keeps a false one from inflating to fill the memory. */
const LONGEST = 20_000;

/**
 * Resolves to null if it is not whole. The format is in docs/storage.md.
 * @param {string} fragment
 * @returns {Promise<PlayersLink | null>}
 */
export async function readPlayersLink(fragment) {
  try {
    const [, wrapped] = /^#rc2\.([\w-]+)\.end/.exec(decodeURIComponent(fragment.slice(0, LONGEST))) ?? [];
    const base64 = wrapped
      .replace(/(.{200})-/g, "$1")
      .replaceAll("-", "+")
      .replaceAll("_", "/");
    const bytes = new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))]);
    const content = await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
    return content.kind === "players" ? content : null;
  } catch {
    return null;
  }
}

/** @param {{link: PlayersLink | null}} props */
export function LinkedBoard({ link }) {
  const [undrawable] = useErrorBoundary();
  if (!link || undrawable) return html`<${Notice} kind="warning">${t("share.players_damaged")}<//>`;
  return html`<p class="muted small">${t("share.players_still")}</p><${Board} seen=${link.view} />`;
}
