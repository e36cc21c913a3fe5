import gc
import os
from pathlib import Path

import pytest

from web.builder.checks import BUILT_SITE
from web.builder.site import build

SLOW = ("tests/builder/", "tests/browser/")
"""In this order, so that one worker has made the browser's image before the others need it."""


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """A browser test spends some of its time waiting, so one more worker keeps every core busy."""
    return (yield) + 1


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Begin each worker's share with slow tests. One that finishes early then has quick ones to take over."""
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    slow = [item for folder in SLOW for item in items if item.nodeid.startswith(folder)]
    quick = [item for item in items if not item.nodeid.startswith(SLOW)]
    items.clear()
    for left in range(workers, 0, -1):
        share, heavy = (len(slow) + len(quick)) // left, len(slow) // left
        items += slow[:heavy] + quick[: share - heavy]
        slow, quick = slow[heavy:], quick[share - heavy :]


def pytest_collection_finish():
    """Searching pytest's own objects for garbage, over and over, would take a seventh of the time."""
    gc.freeze()
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 1000)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The built site, for reading only."""
    if built := os.environ.get(BUILT_SITE):
        return Path(built)
    folder = tmp_path_factory.mktemp("site") / "dist"
    build(folder)
    return folder
