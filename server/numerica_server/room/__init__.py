"""The game as a state machine. It does no I/O, and is handed the time and its chance. Start at machine.py."""
