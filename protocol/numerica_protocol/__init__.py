"""What both ends share: the rules, deals, wire messages and the game record. Nothing here does I/O."""
