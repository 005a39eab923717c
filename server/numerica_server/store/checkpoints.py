"""Where rooms' checkpoints are kept. Both databases delete them with their room.

They are compressed, which shortens the write that commits wait behind, and shows any damage.
"""

import asyncio
import zlib
from typing import NamedTuple

from numerica_server.store.base import Damaged, Store

SEAL_BYTES = 4

_WRITE_ROUND = """INSERT INTO @checkpoint_rounds (code, match, round, sheets) VALUES (:code, :match, :round, :sheets)
    ON CONFLICT (code, match, round) DO UPDATE SET sheets = excluded.sheets"""
_COLUMNS = "version", "entry", "events", "match", "rounds", "state", "sheets"
_WRITE = f"""INSERT INTO @checkpoints (code, {", ".join(_COLUMNS)}) VALUES (:code, :{", :".join(_COLUMNS)})
    ON CONFLICT (code) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in _COLUMNS)}"""
_READ = f"SELECT {', '.join(_COLUMNS[1:])} FROM @checkpoints WHERE code = :code AND version = :version"
_READ_ROUND = "SELECT sheets FROM @checkpoint_rounds WHERE code = :code AND match = :match AND round = :round"


class Kept(NamedTuple):
    entry: int
    events: int
    """The state is that after this many events of that entry."""
    match: int
    rounds: int
    state: bytes
    sheets: list[bytes]
    """Of the match's last rounds when written, and of all when read."""
    seal: bytes = b""
    """Of that entry. A journal may have another under its number, if a standby took over without the latest commits."""

    @property
    def lasting(self) -> tuple[int, int]:
        """The match, and how many of its rounds have sheets that need not be written again."""
        return self.match, max(self.rounds - 1, 0)


def seal_of(entry: str) -> bytes:
    return zlib.crc32(entry.encode()).to_bytes(SEAL_BYTES)


async def write(store: Store, code: str, version: int, kept: Kept) -> None:
    """The entry must be stored. The sheets of an earlier round are written once, ahead of what refers to them."""
    parts = kept.seal + kept.state, *(kept.sheets or [b""])
    state, *earlier, last = await asyncio.to_thread(lambda: [zlib.compress(part, 1) for part in parts])
    key = {"code": code, "match": kept.match}
    for number, sheets in enumerate(earlier, kept.rounds - len(earlier)):
        await store.change(_WRITE_ROUND, key | {"round": number, "sheets": sheets})
    await store.change(_WRITE, key | kept._asdict() | {"version": version, "state": state, "sheets": last})
    if kept.match > 1 and len(kept.sheets) == kept.rounds:
        await store.change("DELETE FROM @checkpoint_rounds WHERE code = :code AND match < :match", key)


async def read(store: Store, code: str, version: int) -> Kept | None:
    """None if there is none of that version. Raises Damaged."""
    found = await store.select(_READ, {"code": code, "version": version})
    if not found:
        return None
    [(entry, events, match, rounds, state, last)] = found
    parts = [state]
    for number in range(1, rounds):
        parts += [row[0] for row in await store.select(_READ_ROUND, {"code": code, "match": match, "round": number})]
    try:
        state, *sheets = await asyncio.to_thread(lambda: [zlib.decompress(part) for part in (*parts, last)])
    except (zlib.error, TypeError):
        raise Damaged("it cannot be unpacked") from None
    return Kept(entry, events, match, rounds, state[SEAL_BYTES:], sheets if rounds else [], state[:SEAL_BYTES])
