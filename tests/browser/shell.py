"""Getting about the page's frame, form and store."""

import json
from pathlib import Path

from playwright.sync_api import expect

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
WITH_CAMPAIGNS = SAMPLES.with_name("campaigns")
WITH_DESCENTS = SAMPLES.with_name("descents")

DUMP_STORE = """async () => {
  const answer = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const database = await answer(indexedDB.open("roundcaller"));
  const stores = {};
  for (const name of database.objectStoreNames) {
    const store = database.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
    stores[name] = values.map((value, index) => [keys[index], value]);
  }
  database.close();
  return stores;
}"""

# Spelt out here, not imported from the page, so that it stays the layout of versions 1 to 3.
WRITE_STORE = """(stores) => new Promise((resolve, reject) => {
  const keys = { encounters: "id", fights: "id", creatures: "id", damaged: "id", steps: ["fight", "index"] };
  if (stores.campaigns) keys.campaigns = "id";
  if (stores.descents) keys.descents = ["kind", "id"];
  const opening = indexedDB.open("roundcaller", stores.descents ? 3 : stores.campaigns ? 2 : 1);
  opening.onerror = () => reject(opening.error);
  opening.onupgradeneeded = () => {
    for (const [name, keyPath] of Object.entries(keys)) opening.result.createObjectStore(name, { keyPath });
    opening.result.createObjectStore("settings");
    for (const field of stores.campaigns ? ["updated", "link"] : [])
      opening.transaction.objectStore("fights").createIndex(field, field);
  };
  opening.onsuccess = () => {
    const transaction = opening.result.transaction(Object.keys(stores), "readwrite");
    for (const [name, rows] of Object.entries(stores)) {
      for (const [key, value] of rows) transaction.objectStore(name).put(value, keys[name] ? undefined : key);
    }
    transaction.oncomplete = () => resolve(opening.result.close());
  };
})"""

TYPE_AND_RELOAD = """(box, texts) => {
  for (box.value of texts) box.dispatchEvent(new Event("input", { bubbles: true }));
  location.reload();
}"""


def sample(name, folder=SAMPLES):
    text = (folder / name).read_text(encoding="utf-8")
    return json.loads(text) if name.endswith(".json") else text.strip()


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def group(scope, name):
    return scope.get_by_role("group", name=name, exact=True)


def box(scope, label):
    return scope.get_by_label(label, exact=True)


def dialog(page):
    """The topmost dialog."""
    return page.get_by_role("dialog").last


def tab(page, name):
    button(page.get_by_role("navigation"), name).click()


def menu(page, entry):
    button(page, "Menu").click()
    if entry in ("Open a link", "Open a file", "Save the encounter as a file"):
        dialog(page).get_by_text("Files and links").click()
    dialog(page).get_by_role("button", name=entry).click()


def choose_game(page, game="AD&D"):
    """Answer the question that a device's first new encounter asks."""
    dialog(page).get_by_role("button", name=game).click()


def first_encounter(page, game="AD&D"):
    menu(page, "New encounter")
    choose_game(page, game)


def act_on(scope, name, action):
    """Choose from the menu of a side, a combatant or a saved record."""
    button(scope, f"Actions for {name}").first.click()
    dialog(getattr(scope, "page", scope)).get_by_role("button", name=action).click()


def unfold(page, name):
    """Open a combatant in the form."""
    row = group(page, name)
    row.get_by_role("button", expanded=False).first.click()
    return row


def close_dialog(page):
    button(dialog(page), "Close").first.click()


def fill(scope, values):
    for label, value in values.items():
        box(scope, label).fill(str(value))


def type_and_reload(field, *texts):
    """The reload comes before anything can have reached the database."""
    with field.page.expect_navigation():
        field.evaluate(TYPE_AND_RELOAD, list(texts))


def open_file(page, content, name="file.json"):
    """Open bytes, or JSON values, as a file."""
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    with page.expect_file_chooser() as chooser:
        menu(page, "Open a file")
    chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": data})


def downloaded(page, action):
    """The JSON in the file that an action saves."""
    with page.expect_download() as download:
        action()
    return json.loads(Path(download.value.path()).read_text(encoding="utf-8"))


def form_encounter(page):
    return downloaded(page, lambda: menu(page, "Save the encounter as a file"))


def settle(page):
    """Wait until every tap so far has been played, stored and drawn."""
    page.evaluate(
        """async () => {
          const { workspace, settled } = await import("./src/workspace/workspace.js");
          while (!workspace.value.draft) await new Promise(requestAnimationFrame);
          await workspace.value.fight?.warm();
          await settled();
          await new Promise(requestAnimationFrame);
        }"""
    )


def play(page, name="Next round"):
    button(page, name).click()
    settle(page)
    expect(page.locator("[role=log][aria-busy=true]")).to_have_count(0)


def log_text(page):
    log = page.get_by_role("log")
    expect(log).to_have_attribute("aria-busy", "false")
    return log.text_content()


def stored(page, store):
    return [value for _, value in page.evaluate(DUMP_STORE)[store]]


def with_store(url, stores):
    """For `open_page(before=…)`: fill the profile's database before the app first runs."""

    def prepare(page):
        page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body="<title>-</title>"))
        page.goto(f"{url}blank")
        page.evaluate(WRITE_STORE, stores)

    return prepare


def hold_python(page):
    """Keep Python from starting. Returns the function that lets it go on."""
    waiting = []
    page.context.route("**/engine/worker/main.js", lambda route: waiting.append(route))

    def release():
        while not waiting:
            page.wait_for_timeout(20)
        waiting.pop().continue_()

    return release
