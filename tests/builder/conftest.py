import pytest

from tests.builder.checkouts import copy_checkout


@pytest.fixture
def checkout(tmp_path):
    return copy_checkout(tmp_path / "checkout")
