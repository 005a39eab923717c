"""A room that runs in this process, for `host` and `solo`."""
