import gzip
from pathlib import Path

import pytest

from tests.client.web.pages import WEB_FILES

PREACT = Path(__file__).parents[3] / "node_modules" / "preact"


def test_the_whole_client_is_under_80_kb_as_it_is_sent():
    files = [file for file in WEB_FILES.rglob("*") if file.is_file()]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 80_000


@pytest.mark.skipif(not PREACT.exists(), reason="Preact's package is missing: run `npm install`")
def test_the_carried_preact_is_the_pinned_release_with_its_licence():
    released = (PREACT / "dist" / "preact.mjs").read_text().partition("//# sourceMappingURL")[0]
    assert (WEB_FILES / "vendor" / "preact.js").read_text().strip() == released.strip()
    assert (WEB_FILES / "vendor" / "preact-licence.txt").read_text() == (PREACT / "LICENSE").read_text()
