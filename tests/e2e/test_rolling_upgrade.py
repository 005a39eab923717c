"""Servers whose web files differ, behind one load balancer. tests/release does the same with the real release."""

import shutil
from contextlib import AsyncExitStack
from importlib.resources import files

import pytest

from numerica_server.config import Config
from numerica_server.server import Server
from tests.support.balancer import load_page, round_robin


@pytest.fixture
async def versions(tmp_path):
    """The ports of two servers, which have no script or style sheet in common."""
    async with AsyncExitStack() as servers:
        ports = []
        for version in "old", "new":
            folder = shutil.copytree(files("numerica_client") / "web", tmp_path / version)
            for path in *folder.rglob("*.js"), *folder.rglob("*.css"):
                path.write_bytes(path.read_bytes() + f"/* {version} */".encode())
            server = await servers.enter_async_context(Server(Config(store="memory:", web_files=folder)))
            ports.append(await server.listen("127.0.0.1", 0))
        yield ports


@pytest.mark.parametrize("new_nodes", [1, 4])
async def test_a_page_of_either_version_loads_whole_and_unmixed(versions, new_nodes):
    old, new = versions
    async with round_robin(old, *[new] * new_nodes) as balancer:
        for port in versions:
            alone = await load_page(port)
            assert await load_page(balancer, page=alone[""]) == alone
