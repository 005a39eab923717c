from pathlib import Path

import pytest

from numerica_server.store import migrations
from numerica_server.store.migrations import MIGRATIONS, Migration, steps

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.mark.parametrize(("dialect", "suffix"), [("sqlite", "sqlite3"), ("postgres", "postgres.sql")])
def test_every_version_has_a_kept_file(dialect, suffix):
    kept = {path.name for path in FIXTURES.glob(f"rooms-v*.{suffix}")}
    assert kept == {f"rooms-v{version + 1}.{suffix}" for version in range(len(steps(dialect)))}


@pytest.mark.parametrize(("step", "rise"), [(Migration(), [1, 1]), (Migration(postgres=None), [1, 0])])
def test_a_step_raises_the_version_of_each_database_that_does_not_skip_it(monkeypatch, step, rise):
    before = {dialect: len(steps(dialect)) for dialect in ("sqlite", "postgres")}
    monkeypatch.setattr(migrations, "MIGRATIONS", [*MIGRATIONS, step])
    assert [len(steps(dialect)) - version for dialect, version in before.items()] == rise
