"""What every store must do. A store's tests subclass `StoreContract` and supply `opener`."""

import asyncio

import pytest

from numerica_server.store.base import Entry, Expired, HeldElsewhere, StoreError

ROOM, OTHER, THIRD = "BBBBB", "CCCCC", "DDDDD"
HOUR = 3600


async def purge_all(store, seconds):
    total = 0
    while purged := await store.purge(seconds):
        total += purged
    return total


class StoreContract:
    @pytest.fixture
    def opener(self):
        """An async function that opens one more store on the same data, which is empty at first."""
        raise NotImplementedError

    @pytest.fixture
    async def another(self, opener):
        """Opens a store as another process would. What a test leaves open is closed after it."""
        self._open = []

        async def another():
            self._open.append(await opener())
            return self._open[-1]

        yield another
        for store in self._open:
            await store.close()

    @pytest.fixture
    async def store(self, another):
        """A store that holds the empty rooms ROOM and OTHER."""
        store = await another()
        assert await store.create(ROOM)
        assert await store.create(OTHER)
        return store

    async def close(self, store):
        self._open.remove(store)
        await store.close()

    async def test_a_new_room_is_empty(self, store):
        assert await store.read(ROOM) == []

    async def test_an_unknown_room_cannot_be_held_and_reads_as_empty(self, store):
        assert not await store.hold(THIRD)
        assert await store.read(THIRD) == []
        assert await store.create(THIRD)

    async def test_a_code_is_given_once(self, store, another):
        await store.append([Entry(ROOM, 1, "one")])
        assert not await store.create(ROOM)
        await store.release([ROOM])
        assert not await (await another()).create(ROOM)
        assert await store.read(ROOM) == ["one"]

    async def test_of_rivals_for_a_new_code_one_wins(self, another):
        rivals = [await another() for _ in range(3)]
        assert sorted(await asyncio.gather(*(rival.create(ROOM) for rival in rivals))) == [False, False, True]

    async def test_entries_come_back_in_order_and_by_room(self, store):
        for number in range(1, 13):
            assert not await store.append([Entry(ROOM, number, f"a{number}"), Entry(OTHER, number, f"b{number}")])
        assert await store.read(ROOM) == [f"a{number}" for number in range(1, 13)]
        assert await store.read(OTHER) == [f"b{number}" for number in range(1, 13)]

    @pytest.mark.parametrize(
        "events",
        [
            '[{"b": 1,  "a": "\\u0000"}]',
            "'); DROP TABLE journal; --",
            "%s ? $1 \\ \t\n{,}",
            "Zoë 李 🎲",
            "007",
            "x" * 10**6,
        ],
        ids=["json", "sql", "placeholders", "unicode", "digits", "large"],
    )
    async def test_events_come_back_letter_for_letter(self, store, events):
        await store.append([Entry(ROOM, 1, events)])
        assert await store.read(ROOM) == [events]

    async def test_entries_outlast_the_store(self, store, another):
        await store.append([Entry(ROOM, 1, "one")])
        await self.close(store)
        later = await another()
        assert await later.hold(ROOM)
        assert not await later.append([Entry(ROOM, 2, "two")])
        assert await later.read(ROOM) == ["one", "two"]

    async def test_a_room_that_is_held_elsewhere_can_be_read(self, store, another):
        onlooker = await another()
        await store.append([Entry(ROOM, 1, "one")])
        assert await onlooker.read(ROOM) == ["one"]

    @pytest.mark.parametrize("in_play", [None, True])
    async def test_a_number_that_is_taken_fails_the_whole_commit(self, store, in_play):
        await store.append([Entry(ROOM, 1, "one")])
        with pytest.raises(StoreError):
            await store.append([Entry(OTHER, 1, "innocent", in_play), Entry(ROOM, 1, "again")])
        assert (await store.read(ROOM), await store.read(OTHER)) == (["one"], [])
        assert not await store.append([Entry(OTHER, 1, "later")])
        await store.release([ROOM, OTHER])
        assert await purge_all(store, 0) == 2

    async def test_a_commit_of_many_rooms_is_whole_or_not_at_all(self, store):
        codes = [f"R{number:04}" for number in range(350)]
        assert all(await asyncio.gather(*map(store.create, codes)))
        await store.append([Entry(ROOM, 1, "one")])
        entries = [Entry(code, 1, code) for code in codes]
        with pytest.raises(StoreError):
            await store.append([*entries, Entry(ROOM, 1, "again")])
        assert await store.read(codes[0]) == []
        assert not await store.append(entries)
        assert [await store.read(code) for code in codes[::29]] == [[code] for code in codes[::29]]

    async def test_a_room_has_one_holder(self, store, another):
        rival = await another()
        assert await store.hold(ROOM)
        with pytest.raises(HeldElsewhere):
            await rival.hold(ROOM)

    async def test_a_release_frees_just_the_rooms_named(self, store, another):
        rival = await another()
        await store.release([ROOM, THIRD])
        assert await rival.hold(ROOM)
        with pytest.raises(HeldElsewhere):
            await rival.hold(OTHER)
        with pytest.raises(HeldElsewhere):
            await store.hold(ROOM)

    async def test_only_the_holder_can_release(self, store, another):
        rival = await another()
        await rival.release([ROOM])
        await self.close(await another())
        with pytest.raises(HeldElsewhere):
            await rival.hold(ROOM)

    async def test_closing_frees_every_room(self, store, another):
        rival = await another()
        await self.close(store)
        assert await rival.hold(ROOM)
        assert await rival.hold(OTHER)

    async def test_of_rivals_for_a_free_room_one_wins(self, store, another):
        rivals = [await another() for _ in range(3)]
        await self.close(store)
        outcomes = await asyncio.gather(*(rival.hold(ROOM) for rival in rivals), return_exceptions=True)
        assert sorted(type(outcome).__name__ for outcome in outcomes) == ["HeldElsewhere", "HeldElsewhere", "bool"]
        assert True in outcomes

    async def test_a_former_holder_cannot_write_over_the_next(self, store, another):
        rival = await another()
        await store.release([ROOM])
        await rival.hold(ROOM)
        await rival.append([Entry(ROOM, 1, "new")])
        try:
            left_out = await store.append([Entry(ROOM, 1, "stale")])
        except StoreError:
            left_out = [ROOM]
        assert list(left_out) == [ROOM]
        assert await rival.read(ROOM) == ["new"]

    async def test_a_purge_deletes_an_old_room_and_frees_its_code(self, store):
        await store.append([Entry(ROOM, 1, "one")])
        await store.release([ROOM])
        assert await purge_all(store, HOUR) == 0
        assert await purge_all(store, 0) == 1
        assert not await store.hold(ROOM)
        assert await store.create(ROOM)
        assert await store.read(ROOM) == []

    async def test_a_purge_spares_rooms_that_anybody_holds(self, store, another):
        assert await purge_all(store, 0) == 0
        assert await purge_all(await another(), 0) == 0

    async def test_a_purge_takes_the_rooms_of_a_store_that_has_closed(self, store, another):
        await self.close(store)
        assert await purge_all(await another(), 0) == 2

    async def test_a_purge_spares_an_unfinished_match_however_old(self, store):
        await store.append([Entry(ROOM, 1, "begun", True), Entry(OTHER, 1, "begun", True)])
        await store.append([Entry(ROOM, 2, "moved"), Entry(OTHER, 2, "over", False)])
        await store.release([ROOM, OTHER])
        assert await purge_all(store, 0) == 1
        assert (await store.read(ROOM), await store.read(OTHER)) == (["begun", "moved"], [])

    async def test_an_unfinished_match_expires_only_when_asked_and_its_code_stays_taken(self, store):
        await store.append([Entry(ROOM, 1, "begun", True), Entry(OTHER, 1, "begun", True)])
        await store.release([ROOM])
        assert await store.purge(HOUR, unfinished=True) == 0
        assert await store.purge(0, unfinished=True) == 1
        assert (await store.purge(0, unfinished=True), await purge_all(store, 0)) == (0, 0)
        with pytest.raises(Expired):
            await store.hold(ROOM)
        assert not await store.create(ROOM)
        assert (await store.read(ROOM), await store.read(OTHER)) == ([], ["begun"])

    async def test_a_check_passes_and_changes_no_room(self, store):
        await store.append([Entry(ROOM, 1, "one")])
        await store.check()
        assert await store.read(ROOM) == ["one"]
