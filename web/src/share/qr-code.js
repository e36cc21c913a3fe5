import { html, useEffect, useState } from "../ui.js";
import { t } from "../words.js";

/** The most bytes that the largest QR code holds. */
export const QR_CAPACITY = 2953;

/** @param {boolean[][]} rows */
function outline(rows) {
  return rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
}

/** @param {{text: string}} props */
export function QrCode({ text }) {
  const [rows, setRows] = useState(/** @type {boolean[][]} */ ([]));
  useEffect(() => {
    import("uqr").then(({ encode }) => setRows(encode(text, { ecc: "L", border: 4 }).data));
  }, [text]);
  const size = rows.length || 1;
  return html`<svg class="share-code" viewBox="0 0 ${size} ${size}" role="img" aria-label=${t("share.qr")}>
    <path d=${outline(rows)} />
  </svg>`;
}
