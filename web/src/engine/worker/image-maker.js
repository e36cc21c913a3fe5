/**
 * A short-lived worker that makes the image. It needs an interpreter of its own: one in which micropip
 * has run holds JavaScript objects, and those cannot go into a snapshot.
 */
import { writeImage, writeInstalled } from "./image.js";
import { takeMemory } from "./memory.js";
import { Runtime } from "./runtime.js";
import { readIndex } from "./site.js";

/** A module that needs an optional package is left to be imported on demand. */
const IMPORT_ALL = `import contextlib, gc, importlib, icepool, rules_core, sitecustomize
for name in [name for name in sitecustomize.modules if name.startswith("rules_core.")]:
    with contextlib.suppress(ModuleNotFoundError):
        importlib.import_module(name)
gc.collect()
gc.freeze()`;

/** @param {MessageEvent<import("./messages.js").Installed>} event */
self.onmessage = async ({ data: installed }) => {
  try {
    const index = await readIndex();
    const pyodide = await new Runtime(index).load({ _makeSnapshot: true });
    writeInstalled(pyodide, installed);
    pyodide.runPython(IMPORT_ALL);
    // Python has read the bundles of modules into its memory, so only the data files are needed again.
    const rest = Object.fromEntries(Object.entries(installed).filter(([path]) => !path.endsWith(".bundle")));
    await writeImage(index, { memory: await takeMemory(pyodide), installed: rest });
    self.postMessage(null);
  } catch (error) {
    self.postMessage(String(error));
  }
};
