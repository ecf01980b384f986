import pytest

from helpers import locale


@pytest.fixture
def korean():
    with locale.speaking("ko"):
        yield
