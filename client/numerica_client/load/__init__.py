"""The load tester: a crowd of scripted players who play real rounds, time the server and check its tallies."""
