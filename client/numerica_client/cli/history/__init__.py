"""The work behind `numerica history` and `numerica player`."""
