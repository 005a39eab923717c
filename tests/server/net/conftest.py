import pytest

from tests.support.stage import staged


@pytest.fixture
async def stage(caplog):
    async with staged(caplog) as stage:
        yield stage
