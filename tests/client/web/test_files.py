import gzip
import re
from pathlib import Path

import pytest

from tests.client.web.pages import WEB_FILES

PREACT = Path(__file__).parents[3] / "node_modules" / "preact"


def needed_by(file, found):
    """It and all that it names, apart from what it imports later with `import()`."""
    if file not in found and file.suffix != ".png":  # Only a home screen asks for those.
        found.add(file)
        for name in re.findall(r'(?:from "|"{static}/)([\w./-]+)"', file.read_text(encoding="utf-8")):
            needed_by((file.parent / name).resolve(), found)
    return found


def as_sent(files):
    return sum(len(gzip.compress(file.read_bytes())) for file in files)


def test_the_first_page_is_under_100_kb_as_it_is_sent_and_each_later_part_has_its_allowance():
    first = needed_by(WEB_FILES / "index.html", {WEB_FILES / "refetch.js"})
    assert WEB_FILES / "rules" / "board.js" in first
    assert as_sent(first) < 100_000
    big_screen = set(WEB_FILES.glob("big-screen/*"))
    assert not big_screen & first
    assert as_sent(big_screen) < 25_000
    apart = {folder: set(WEB_FILES.glob(f"{folder}/*")) for folder in ("challenges", "clubs")}
    for files in apart.values():
        assert not files & first
        assert as_sent(files) < 20_000
    learn, icons = {*WEB_FILES.glob("learn/learn*"), *WEB_FILES.glob("puzzles/*")}, set(WEB_FILES.glob("icons/*"))
    assert not learn & first
    assert as_sent(first | icons) < 150_000
    assert as_sent(set(WEB_FILES.rglob("*.*")).difference(first, big_screen, learn, icons, *apart.values())) < 30_000


@pytest.mark.skipif(not PREACT.exists(), reason="Preact's package is missing: run `npm install`")
def test_the_carried_preact_is_the_pinned_release_with_its_licence():
    released = (PREACT / "dist" / "preact.mjs").read_text().partition("//# sourceMappingURL")[0]
    assert (WEB_FILES / "vendor" / "preact.js").read_text().strip() == released.strip()
    assert (WEB_FILES / "vendor" / "preact-licence.txt").read_text() == (PREACT / "LICENSE").read_text()
