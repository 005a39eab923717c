"""What a forked server finds imported already. Nothing here has seen a store."""

import gc
from importlib import import_module

for name in (
    "benchmarks.soak.forked",
    "benchmarks.soak.killing",
    "numerica_client.cli.app",
    "numerica_client.cli.run_server",
    "numerica_server.net.http_app",
    "numerica_server.net.http_connection",
    "numerica_server.cluster.node",
    "uvloop",
):
    import_module(name)
gc.freeze()  # Or each server's first collection would copy every page.
