"""`numerica puzzles`."""

from numerica_client.cli import options


def puzzles(name: options.Name = None, plain: options.Plain = False) -> None:
    """Practise the costly moves that my reviews have found."""
    from numerica_client.cli.identity import player_name
    from numerica_client.cli.process import Run
    from numerica_client.practice.book import PuzzleBook
    from numerica_client.practice.practice import Practice
    from numerica_client.saved.players import PlayersFile

    run = Run.begin(plain=plain)
    players = PlayersFile(run.folder).read()
    book = PuzzleBook.of(run.folder, players.keys_of(player_name(players, name)))
    practice = Practice.of_all(book)

    async def practise() -> None:
        if run.in_lines:
            from numerica_client.plain.console import Console
            from numerica_client.plain.puzzles import practise_in_lines

            await practise_in_lines(practice, Console())
        else:
            from numerica_client.tui import run_puzzles

            await run_puzzles(practice)

    run.until_done(practise())
