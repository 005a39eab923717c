"""Rooms that are running: this drives the state machine with sockets, timers, the journal and the bots' workers."""
