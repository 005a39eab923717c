"""The work of `numerica store`. It only reads a store, whatever its version, so a server may be running on it."""
