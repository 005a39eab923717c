"""The colours: ivory counters on a green table."""

from dataclasses import replace

from textual.theme import Theme

FULL_COLOUR = Theme(
    name="full-colour",
    primary="#e9bd5a",
    error="#ffa48f",
    success="#a5e59b",
    foreground="#f6efdc",
    background="#0e4434",
    surface="#0a2e24",
    panel="#2b1d12",
    text_alpha=1,
    variables={
        "quiet": "#a3c4b0",
        "chalk": "#5b9479",
        "ivory": "#f6efdc",
        "bone": "#d9cba6",
        "tan": "#c4b388",
        "numeral": "#9c1c17",
        "ebony": "#2b1d12",
        "block-cursor-foreground": "#ffffff",
        "block-cursor-background": "#14604a",
        "input-selection-background": "#5b9479",
        "scrollbar": "#5b9479",
        "scrollbar-background": "#0a2e24",
    },
)
SIXTEEN_COLOURS = replace(
    FULL_COLOUR,
    name="sixteen-colours",
    error="#ff5555",
    success="#55ff55",
    background="#000000",
    surface="#000000",
    panel="#000000",
    variables=FULL_COLOUR.variables | {"chalk": "#00aa00", "block-cursor-background": "#0000aa"},
)
"""The nearest of 16 colours to the green table is also the nearest to the lines on it."""
