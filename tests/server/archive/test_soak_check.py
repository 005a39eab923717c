"""The soak's check of the store must be able to fail."""

from benchmarks.soak.archive import differences, tallies_and_results
from tests.support.archive import play_round


async def test_a_tally_without_its_whole_result_is_found(site):
    ada, store = await site.host(), site.server.archive.store
    await site.join(ada, "Bo"), await site.join(ada, "Cy")
    await play_round(ada)

    async def found_after(change):
        await store.change(change, {})
        statement = tallies_and_results(store.dialect).replace("%", "%%")
        return [each.partition(": ")[2] for each in differences(await store.select(statement, {}))]

    assert await found_after("DELETE FROM @pars") == []
    assert await found_after("DELETE FROM @result_boards WHERE seat = 1") == ["a result has 3 rows and 2 boards"]
    assert await found_after("DELETE FROM @results") == ["the store has 1 tallies and 0 results"]
