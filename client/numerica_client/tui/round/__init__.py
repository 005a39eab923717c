"""A round in play, as a player, a caller and a watcher see it."""
