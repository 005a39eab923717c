"""The server: rooms as state machines, their journal, and the sockets in front of them."""
