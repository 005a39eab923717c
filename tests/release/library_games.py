"""A script that either version runs: `library_games.py GAME SERVER`. It uses only the public API, and prints JSON."""

import asyncio
import json
import sys

from numerica_client import Move, NumericaError, create_room, join_room

ORDER = list(range(1, 14)) * 4


async def play_round(seat, stacks_up_to):
    """Returns the score, which with ORDER is four times `stacks_up_to`."""
    async for board in seat.turns():
        seat.play(board.stackings("hand")[0] if board.hand <= stacks_up_to else Move("hand", "c1"))
    return seat.table.my_row.score


async def match(server):
    async with (
        await create_room(server, "Ada", rounds=2, partners="host", beat=0, order=ORDER) as ada,
        await join_room(str(ada.invite), "Bo") as bo,
    ):
        scores = []
        for _ in range(2):
            await ada.start()
            await bo.until(lambda table: table.phase == "playing")
            scores.append(await asyncio.gather(play_round(ada, 13), play_round(bo, 1)))
        return {"scores": scores, "teams": [team.total for team in bo.table.tally.teams], "phase": bo.table.phase}


async def box(server):
    async def call(cy):
        for number in ORDER:
            await cy.until(lambda table: table.can_draw)
            await cy.draw(number)

    async with (
        await create_room(server, "Cy", role="caller", calling="box", beat=0) as cy,
        await join_room(str(cy.invite), "Bo") as bo,
    ):
        try:
            await bo.start()
        except NumericaError as error:
            refusal = error.code
        await cy.start()
        score, _ = await asyncio.gather(play_round(bo, 13), call(cy))
        return {"score": score, "calls": list(bo.table.calls), "refusal": refusal}


if __name__ == "__main__":
    print(json.dumps(asyncio.run({"match": match, "box": box}[sys.argv[1]](sys.argv[2]))))
