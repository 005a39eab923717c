"""Reads and writes a POSIX terminal, so that nothing it does can stop a room that runs in this process."""
