"""Carries the fast-start image from one profile to others, to spare each test a plain start."""

import contextlib
import os

from tests.browser.harness import wait_settled

# Any address on the site that does not start the app.
QUIET_PAGE = "licences.txt"
DATABASE = "roundcaller-runtime"
COUNT = """async (name) => {
  if (!(await indexedDB.databases()).some((each) => each.name === name)) return 0;
  const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await answer(indexedDB.open(name));
  return answer(database.transaction("images").objectStore("images").count()).finally(() => database.close());
}"""
OPEN_STORE = """
  const { image: key } = await (await fetch("data/runtime.json")).json();
  const opening = indexedDB.open("roundcaller-runtime", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("images");
  const database = await new Promise((resolve) => (opening.onsuccess = () => resolve(opening.result)));
  const inStore = (use) => new Promise((resolve, reject) => {
    const transaction = database.transaction("images", "readwrite");
    const request = use(transaction.objectStore("images"));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
  const read = () => inStore((store) => store.get(key));
  const write = (image) => inStore((store) => store.put(image, key));
"""
# The file is a line of JSON that gives the memory's layout and each part's name and length, then the parts.
EXPORT = f"""async () => {{ {OPEN_STORE}
  const {{ memory: {{ bytes, header, ...layout }}, installed }} = await read();
  const parts = Object.entries({{ bytes, header, ...installed }});
  const contents = JSON.stringify([layout, ...parts.map(([name, part]) => [name, part.size ?? part.length])]);
  const file = new Blob([contents, "\\n", ...parts.map(([, part]) => part)]);
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), {{ href, download: "image" }}).click();
}}"""
IMPORT = f"""async (input) => {{ {OPEN_STORE}
  const file = new Uint8Array(await input.files[0].arrayBuffer());
  let end = file.indexOf(10) + 1;
  const [layout, ...contents] = JSON.parse(new TextDecoder().decode(file.subarray(0, end)));
  const parts = contents.map(([name, length]) => [name, file.slice(end, (end += length))]);
  const {{ bytes, header, ...installed }} = Object.fromEntries(parts);
  await write({{ memory: {{ ...layout, header, bytes: new Blob([bytes]) }}, installed }});
}}"""
DAMAGE = f"""async () => {{ {OPEN_STORE}
  const image = await read();
  image.memory.bytes = new Blob([new Uint8Array(await image.memory.bytes.arrayBuffer()).fill(0, 1 << 20)]);
  await write(image);
}}"""


def take(browser, url, path):
    """None if the page made no image. Other tests then run slowly, and those of the fast start fail."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(url)
        if wait_settled(page) != "fast":
            return None
        page.goto(url + QUIET_PAGE)
        with page.expect_download() as download:
            page.evaluate(EXPORT)
        own = path.with_suffix(f".{os.getpid()}")
        download.value.save_as(own)
    with contextlib.suppress(FileExistsError):  # Another worker was first, and may be reading it.
        path.hardlink_to(own)
    return path


def give(page, url, path):
    page.goto(url.rpartition("/")[0] + "/" + QUIET_PAGE)
    page.evaluate("document.body.append(Object.assign(document.createElement('input'), {type: 'file'}))")
    page.locator("input").set_input_files(path)
    page.locator("input").evaluate(IMPORT)


def is_stored(page):
    return page.evaluate(COUNT, DATABASE) > 0


def damage(page):
    page.evaluate(DAMAGE)
