"""After a round: entering the scores of real sets, and the tally."""
