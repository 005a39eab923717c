import asyncio
from functools import partial

from numerica_server.net.few_at_a_time import AT_ONCE, FewAtATime


async def test_a_crowd_is_seen_to_in_order_over_several_passes_and_a_latecomer_at_once():
    queue, done, counts = FewAtATime(), [], []
    for number in range(2 * AT_ONCE + 1):
        queue.do(partial(done.append, number))
    for _ in range(4):
        counts.append(len(done))
        await asyncio.sleep(0)
    queue.do(partial(done.append, "late"))
    assert counts == [AT_ONCE, 2 * AT_ONCE, 2 * AT_ONCE + 1, 2 * AT_ONCE + 1]
    assert done == [*range(2 * AT_ONCE + 1), "late"]
