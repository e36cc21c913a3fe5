/** The players' view over the whole screen. */
import { Dialog } from "../parts/dialog.js";
import { html } from "../ui.js";
import { Board, titleOf } from "./players-board.js";
import { useAsked } from "./table.js";

/** @param {{onClose: () => void}} props */
export function PlayersDialog({ onClose }) {
  const seen = useAsked("fight.players");
  return html`<${Dialog} title=${titleOf(seen)} class="fight-whole-screen" onClose=${onClose}>
    ${seen && html`<${Board} seen=${seen} />`}
  <//>`;
}
