"""Checks on how a page looks, for any view or dialog."""

SCREENS = ((1024, 768), (768, 1024), (390, 844))

LAYOUT_FAULTS = """() => {
  const faults = [];
  const name = (element) => element.outerHTML.slice(0, 120);
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  for (const pane of [document.documentElement, ...scope.querySelectorAll("main, .dialog-body")]) {
    if (pane.scrollWidth > pane.clientWidth + 1) faults.push(`scrolls sideways: ${name(pane)}`);
  }
  const frame = scope.getBoundingClientRect();
  if (frame.top < 0 || frame.bottom > innerHeight + 1) faults.push(`off screen: ${name(scope)}`);
  for (const control of scope.querySelectorAll("button, input, select, textarea, summary")) {
    if (!control.checkVisibility()) continue;
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`too small to tap: ${name(control)}`);
  }
  return faults;
}"""


def faults(page, axe):
    """What axe finds in either theme, and what overflows or is too small to tap on any of the screens."""
    found = []
    original = page.viewport_size
    for scheme, (width, height) in zip(("dark", None, "light"), SCREENS, strict=True):
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{width}px: {fault}" for fault in page.evaluate(LAYOUT_FAULTS)]
        if scheme:
            page.emulate_media(color_scheme=scheme)
            found += [f"{scheme}: {violation}" for violation in axe(page)]
    page.set_viewport_size(original)
    return found
