"""How long a quiet table waits while a hall does its heaviest work, and how long a hall takes to load."""
