"""The hints and the solver. docs/strategy.md has the figures."""
