/** Start the page. The first picture comes from the store; Python is loading meanwhile. */
import "./engine/client.js";
import { App } from "./app.js";
import { loadFormData } from "./setup/form-data.js";
import { openAddress } from "./share/open-link.js";
import { desk, resume, showTab } from "./store/desk.js";
import { html, render } from "./ui.js";
import { loadWords } from "./words.js";

await resume(Promise.all([loadWords(), loadFormData()]));
await openAddress();
if (!desk.value.fight) showTab(desk.value.tab);
addEventListener("hashchange", openAddress);

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
root.replaceChildren();
render(html`<${App} />`, root);
