"""One seat's connection to its room, which mends itself and delivers each move exactly once."""
