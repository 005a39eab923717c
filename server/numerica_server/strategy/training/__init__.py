"""Makes the weights that the expert plays with: `python -m numerica_server.strategy.training --help`."""
