"""The messages on the socket. docs/protocol.md tells how they fit together."""
