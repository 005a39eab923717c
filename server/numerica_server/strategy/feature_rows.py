"""What the net sees of a plan, as rows of its embedding. `features` and `training.features` both follow this list.

A column is *safe* for a slot that can be filled without any lift from that column: a counter assigned to the slot
can lie there without waiting on itself. A slot is *lost* if assignments that wait on each other keep it empty for ever.
"""

from itertools import accumulate

from numerica_server.strategy.slots import PLACES, SLOTS

LONGEST = 15
DEEPEST = 3
PAIRS = 3
"""How many of the counters below it a counter is paired with."""
FLOOR = SLOTS
"""What the first counter of a column lies on."""
NEVER = 31
"""Takes the place of the bits of the columns that a slot waits for, if it is lost."""
LOST = 5
"""Takes the place of a count of safe columns, 0 to 4."""
SAFE = [LOST if waits == NEVER else 4 - waits.bit_count() for waits in range(NEVER + 1)]

BLANK, CALLS, HEIGHT, LOSS, OPEN, CHOICE, LENGTH, LIMIT, DEPTH, LIES_ON, OVER, ROWS = accumulate(
    (
        1,  # BLANK: always zero, for a feature that is absent
        # The whole board:
        SLOTS + 1,  # CALLS: calls left
        4 * (PLACES + 1),  # HEIGHT: stack, height
        SLOTS + 1,  # LOSS: how many slots are lost
        SLOTS * 6,  # OPEN: open slot, its safe columns
        PLACES * 3**4,  # CHOICE: number, and for each of its slots: not open, open with two safe columns, or fewer
        # Each column:
        LONGEST + 1,  # LENGTH
        4 * (PLACES + 1),  # LIMIT: stack, the height it can reach with no lift from this column
        SLOTS * (DEEPEST + 1) * 6,  # DEPTH: slot, counters on it, its safe columns
        SLOTS * (SLOTS + 1),  # LIES_ON: slot, the slot under it
        SLOTS * SLOTS,  # OVER: slot, a slot further down
    ),
    initial=0,
)
