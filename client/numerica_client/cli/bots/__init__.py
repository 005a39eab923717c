"""The workbench for bots: `numerica simulate`, and `numerica join --bot`."""
