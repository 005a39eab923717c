import json
import shutil
from pathlib import Path

from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import verify

FIXTURES = Path(__file__).parents[2] / "fixtures"
RESULT, PHONE = "fadda471c3648ced06df0f9911800519", "phone-key-000000000000"


async def test_a_kept_archive_is_read_and_its_room_knows_its_players(request, store_url, start_site):
    if store_url.startswith("sqlite:"):
        shutil.copyfile(FIXTURES / "rooms-v4.sqlite3", store_url.removeprefix("sqlite:"))
    else:
        request.getfixturevalue("postgres").sql((FIXTURES / "rooms-v3.postgres.sql").read_text())
    site = await start_site()
    result = await site.get(f"results/{RESULT}", PHONE)
    assert [(row["name"], row["rank"], row["rounds"], row["team"], row["me"]) for row in result["scores"]] == [
        ("Ada", 1, [28], 1, True),
        ("Forgotten player", 1, [28], 2, False),
        ("Zoë", 3, [0], 1, False),
    ]
    assert ([team["mean"] for team in result["teams"]], result["deals"][0]["par"]) == ([28, 14], 28)
    verify(read_record(json.dumps(await site.get(f"results/{RESULT}/record")).encode()))
    assert len((await site.get("me", PHONE))["devices"]) == 2
    assert [seat["room"] for seat in (await site.get("me/seats", PHONE))["seats"]] == ["RZCKD"]
    taken_over = await site.seated("resume", room="RZCKD", token="KCoHN61G7aMLWzKUm58lCdvpRNS5FP26")
    assert (taken_over.seat, taken_over.view["tally"]["result"]) == (1, RESULT)
    assert (await site.join(taken_over, key="zoe-key-00000000000000")).seat == 2
