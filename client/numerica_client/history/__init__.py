"""A player's keys and past matches, apart from how a front end shows them."""
