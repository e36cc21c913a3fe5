"""Asking the browser to keep a campaign."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import IPAD
from tests.browser.shell import (
    WITH_CAMPAIGNS,
    button,
    open_file,
    sample,
)

PROMISE = """window.asked = 0;
navigator.storage.persist = async () => { window.asked += 1; return %s; };
navigator.storage.persisted = async () => window.asked > 0 && %s;"""


@pytest.mark.parametrize(
    ("options", "promises", "remedy"),
    [
        ({"user_agent": IPAD}, "true", "Add to Dock"),
        ({"user_agent": IPAD, "touch": True}, "false", "Add to Home Screen"),
        ({}, "false", "Installing Roundcaller"),
        ({}, "true", None),
    ],
)
def test_the_browser_is_asked_to_keep_a_campaign_and_a_refusal_is_told_once(
    open_page, options, promises, remedy
):
    page = open_page(before=lambda page: page.add_init_script(PROMISE % (promises, promises)), **options)
    assert page.evaluate("asked") == 0
    open_file(page, sample("campaign.json", WITH_CAMPAIGNS))
    page.wait_for_function("() => asked === 1")
    warning = page.locator(".notice").filter(has_text=re.compile("seven days|not promised"))
    if remedy:
        expect(warning).to_contain_text(remedy)
        button(warning, "Dismiss").click()
        page.reload()
        page.wait_for_function("() => asked === 1")
    expect(page.get_by_text("Never backed up")).to_be_visible()
    expect(warning).to_have_count(0)
