import { plainText } from "../encounter/field-text.js";
import { mergeIn } from "../files/restore.js";
import { download } from "../parts/files.js";
import { MenuButton } from "../parts/menu-button.js";
import { toast, toastDeletion, toastError } from "../parts/toasts.js";
import { putDamaged, removeDamaged } from "../store/records.js";
import { isSound } from "../store/shapes.js";
import { html } from "../ui.js";
import { t } from "../words.js";

/** @typedef {import("../store/records.js").Damaged} Damaged */

/**
 * Put a record back among the rest, as a later release may be able to read it.
 * @param {Damaged} damaged
 */
async function putBack({ id, kind, record, steps }) {
  const plan = isSound(kind, record) && (await mergeIn({ [kind]: [{ record, steps }] }));
  if (plan === null) return;
  if (!plan || plan.refused.length > 0) return toast(t("saved.still_damaged"), { error: true });
  await removeDamaged(id);
}

/** @param {Damaged} damaged */
async function remove(damaged) {
  await removeDamaged(damaged.id);
  toastDeletion(t("saved.deleted", { name: nameOf(damaged) }), () => putDamaged(damaged));
}

/** @param {Damaged} damaged */
function nameOf({ record }) {
  return (
    plainText(
      record?.name || record?.campaign?.name || record?.encounter?.name || record?.save?.encounter?.name,
    ) || t("saved.untitled")
  );
}

/**
 * The records that could not be read.
 * @param {{records: Damaged[]}} props
 */
export function DamagedList({ records }) {
  /** @param {Damaged} damaged */
  const actions = (damaged) => [
    {
      icon: "download",
      label: t("saved.save_file"),
      run: () => download("damaged-record.json", JSON.stringify(damaged)),
    },
    { icon: "undo", label: t("saved.put_back"), run: () => putBack(damaged).catch(toastError) },
    { icon: "remove", label: t("saved.delete"), run: () => remove(damaged), danger: true },
  ];
  return html`<h3>${t("saved.damaged")}</h3>
    <p class="field-help">${t("saved.damaged_about")}</p>
    <ul class="saved-list">
      ${records.map((damaged) => {
        const name = nameOf(damaged);
        return html`<li key=${damaged.id}>
          <span class="saved-entry"><b>${name}</b></span>
          <${MenuButton} label=${t("setup.actions_for", { name })} title=${name} actions=${() => actions(damaged)} />
        </li>`;
      })}
    </ul>`;
}
