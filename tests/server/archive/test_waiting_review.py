import asyncio

import pytest

from numerica_client.connection.http_api import Api
from numerica_client.connection.invite import Invite
from numerica_client.connection.site import Site
from numerica_client.history.server_library import ServerLibrary
from numerica_client.practice.book import PuzzleBook
from numerica_protocol.errors import Refusal
from numerica_server.archive import waiting_reviews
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


@pytest.mark.slow
async def test_asking_again_keeps_my_place_and_costs_one_request(start_site, monkeypatch):
    site, expert = await start_site(limits=Limits(max_requests=60)), BusyExpert(monkeypatch)
    ada = await site.host()
    path = f"results/{(await play_round(ada))['result']}/rounds/1/review"
    waiting = 503, {"code": "in_line", "message": "You are number 12 in line for the expert."}
    while await site.call("GET", f"{path}?wait=1", ada.key) != waiting:
        assert not expert.askers
    assert [await site.call("GET", f"{path}?wait=1", ada.key) for _ in range(2)] == [waiting] * 2
    expert.answer.set()
    assert (await site.get(path, ada.key))["round"] == 1
    assert len(expert.askers["review"]) == 1


async def test_a_review_outlives_a_request_that_hangs_up_but_not_for_ever(monkeypatch):
    reviews, begun, dropped = waiting_reviews.WaitingReviews(), [], asyncio.Event()

    async def work(asker):
        begun.append(asker.group)
        try:
            await asyncio.Event().wait()
        finally:
            dropped.set()

    first = asyncio.create_task(reviews.ask("mine", "class", work, None))
    await asyncio.sleep(0)
    first.cancel()
    await asyncio.wait([first])
    monkeypatch.setattr(waiting_reviews, "GRACE_SECONDS", 0)
    with pytest.raises(Refusal, match="going through your round"):
        await reviews.ask("mine", "class", work, 0.01)
    await dropped.wait()
    assert (begun, "mine" in reviews) == (["class"], False)


@pytest.mark.slow
async def test_a_guest_by_ssh_is_told_their_place_until_the_review_comes(start_site, monkeypatch):
    site, expert = await start_site(), BusyExpert(monkeypatch)
    ada = await site.host()
    await play_round(ada, ada)
    address = Invite.read(f"http://127.0.0.1:{site.port}/{ada.room}")
    library = await ServerLibrary.read(Site(Api(address, ada.key), address), "Ada", [], PuzzleBook())
    told = []

    def tell(sentence):
        told.append(sentence)
        if "in line" in sentence:
            expert.answer.set()

    review = await library.review(await library.open(library.history.matches[0]), 1, tell)
    assert (review.expert_score, "You are number 12 in line for the expert." in told) == (28, True)
