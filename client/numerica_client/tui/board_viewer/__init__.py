"""Showing boards one after another at full size. The tally, the review and the replay use it."""
