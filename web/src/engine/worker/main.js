const post = (message) => self.postMessage(message);
const site = (path) => new URL(`../../../${path}`, import.meta.url).href;
let index, micropip, handle, pyodide;
const done = new Set();
async function need(name) {
  if (done.has(name)) return;
  await micropip.install.callKwargs(site(index.wheels[name]), { deps: false });
  done.add(name);
}
self.onmessage = async ({ data }) => {
  try {
    if (data.type === "start") {
      index = await (await fetch(site("data/runtime.json"))).json();
      const { loadPyodide } = await import(site(`${index.pyodide}pyodide.mjs`));
      pyodide = await loadPyodide({ indexURL: site(index.pyodide) });
      post({ type: "progress", step: "install", progress: 0.8 });
      await pyodide.loadPackage(site(index.wheels.micropip), { messageCallback() {} });
      micropip = pyodide.pyimport("micropip");
      for (const name of ["roundcaller", ...data.needed]) await need(name);
      handle = pyodide.pyimport("rules_core.api").handle;
      post({ type: "ready" });
    } else if (data.type === "need") post({ type: "reply", reply: await need(data.name) });
    else post({ type: "reply", reply: handle(data.request) });
  } catch (error) {
    console.error(String(error));
    post({ type: data.type === "start" ? "dead" : "fault", key: "engine.fault", detail: String(error) });
  }
};
