/** Start the page. The first picture comes from the store; Python is loading meanwhile. */
import "./engine/client.js";
import { App } from "./app.js";
import { later } from "./frame/later.js";
import { loadFormData } from "./setup/form-data.js";
import { desk, resume, showTab } from "./store/desk.js";
import { html, render } from "./ui.js";
import { loadWords } from "./words.js";

const openAddress = () => later((parts) => parts.openAddress());

await resume(Promise.all([loadWords(), loadFormData()]));
if (location.hash) await openAddress();
if (!desk.value.fight) showTab(desk.value.tab);
addEventListener("hashchange", openAddress);

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
root.replaceChildren();
render(html`<${App} />`, root);
// A frame's callback runs before it is painted; the task after it runs once it has been.
requestAnimationFrame(() => setTimeout(() => later()));
