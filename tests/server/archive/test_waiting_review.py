import asyncio

import pytest

from numerica_server.limits import Limits
from tests.support.archive import play_round
from tests.support.busy_expert import BusyExpert


@pytest.mark.slow
async def test_a_review_over_http_may_wait_for_longer_than_a_silent_connection_is_kept(start_site, monkeypatch):
    site, expert = await start_site(limits=Limits(hello_seconds=4)), BusyExpert(monkeypatch)
    ada = await site.host()
    result = (await play_round(ada))["result"]
    asking = asyncio.create_task(site.get(f"results/{result}/rounds/1/review", ada.key))
    await asyncio.wait([asking], timeout=7)
    expert.answer.set()
    assert (await asking)["round"] == 1
    assert [asker.group for asker in expert.askers["review"]] == [result]
