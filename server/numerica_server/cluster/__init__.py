"""Several servers on one PostgreSQL, which does all the coordinating. A single server never loads this.

A node holds its rooms under one lease (lease.py), writes only while that lasts (postgres_store.py), and relays
whoever asks for another node's room to that node (relay_outgoing.py and relay_incoming.py).
node.py joins these to a server.
"""

import os

from numerica_server.store.base import StoreError

if os.name != "posix":
    raise StoreError("A PostgreSQL store needs Linux, macOS or the like. On Windows, run the server under WSL.")

try:
    import psycopg  # noqa: F401
except ImportError:
    raise StoreError("A PostgreSQL store needs its driver: in a clone, pip install '.[postgres]'") from None
