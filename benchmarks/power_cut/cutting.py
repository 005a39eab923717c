"""The soak's server, with a power cut in place of each kill."""

import asyncio
import os
import random
import shutil
import signal
from collections import Counter
from contextlib import suppress
from multiprocessing import forkserver
from pathlib import Path
from unittest.mock import patch

from benchmarks.power_cut.disk import Disk
from benchmarks.soak.one_server import OneServer
from benchmarks.soak.run import Run
from numerica_protocol.errors import NumericaError
from numerica_server.maintenance.checking import Findings, check_sqlite

KEPT_SHARES = 0, 0, 0, 0.1, 0.5, 0.9, 0.99
"""Of the unsynced sectors, sizes and names. One of these is drawn for each cut."""
AT_A_START, AT_A_STOP, AT_A_CHECKPOINT, AFTER_A_KILL = 0.15, 0.1, 0.1, 0.3
"""Shares of the cuts. The last is of those at a start: the start then follows a kill that left the power on."""
CALLS_A_COMMIT, CALLS_A_START, CALLS_A_FIRST_START, CALLS_A_CHECKPOINT = 20, 15, 150, 40
CUTS_A_FIRST_START = 10
WAIT_SECONDS = 5


class ServerWithoutPower(OneServer):
    def __init__(self, home: Path, honours_syncs: bool) -> None:
        super().__init__(home)
        self.counts, self._honours_syncs = Counter[str](), honours_syncs
        self._disk = Disk(self.path.parents[1], home / "notes")
        with patch.dict(os.environ, self._disk.env):
            forkserver.ensure_running()

    async def kill(self) -> None:
        if random.random() < AT_A_START:
            await self._die_at(CALLS_A_COMMIT)
            if random.random() < AFTER_A_KILL:
                self._disk.keep_power()
                self.counts["kills that left the power on, just before a cut"] += 1
            else:
                self._cut()
            await self._die_starting(CALLS_A_START)
        elif random.random() < AT_A_STOP:
            self.counts["cuts after a SIGTERM"] += 1
            self.node.signal(signal.SIGTERM)
            await self._die_at(2 * CALLS_A_CHECKPOINT, self.path.name)
        elif random.random() < AT_A_CHECKPOINT:
            await self._die_at(CALLS_A_CHECKPOINT, self.path.name)
        else:
            await self._die_at(CALLS_A_COMMIT)
        self._cut()
        # Only from the second cut on, so that what is lost is moves, and not the whole of a new store.
        self._disk.honours_syncs = self._honours_syncs
        if (verdict := await self.select("PRAGMA integrity_check")) != [("ok",)]:
            raise NumericaError(f"the store is damaged: {verdict[0][0]}")

    async def soak(self, rooms: int, kills: int) -> Run:
        for _ in range(1 + kills // CUTS_A_FIRST_START):
            await self._die_starting(CALLS_A_FIRST_START)
            self._cut()
            await self.node.start()  # On whatever is left of a store that was being made.
            await self.node.kill()
            self._disk.cut_power()
            shutil.rmtree(self.path.parent, ignore_errors=True)
        run = await super().soak(rooms, kills)
        if not run.faults:
            self._cut()
            await check_sqlite(self.path, Findings(run.faults.append))
        return run

    async def _die_at(self, most_calls: int, ending: str = "") -> None:
        self._disk.kill_at(random.randint(1, most_calls), ending)
        with suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                await self.node.ended()
        await self.node.kill()

    async def _die_starting(self, most_calls: int) -> None:
        self.counts["cuts as the server started"] += 1
        self._disk.kill_at(random.randint(1, most_calls))
        with suppress(NumericaError):
            await self.node.start()
        await self.node.kill()

    def _cut(self) -> None:
        self._disk.kill_at(0)
        share = random.choice(KEPT_SHARES)
        at_risk = self._disk.cut_power(share)
        # The layer cannot see what is written through a memory map, so all of that is taken to be lost.
        if (index := Path(f"{self.path}-shm")).exists():
            index.write_bytes(random.randbytes(index.stat().st_size))
        in_wal, in_file = at_risk[f"{self.path.name}-wal"], at_risk[self.path.name]
        self.counts["power cuts"] += 1
        self.counts["of them with unsynced changes to the WAL"] += in_wal > 0
        self.counts["of them with unsynced changes to the main file"] += in_file > 0
        self.counts["of them keeping a random part of those changes"] += share > 0 and in_wal + in_file > 0
        self.counts["unsynced changes at those cuts"] += in_wal + in_file
