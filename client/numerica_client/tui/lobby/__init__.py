"""Before the match: the invite, who is here, and what will be played."""
