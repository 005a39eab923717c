"""A server's round of deleting what is old."""

import logging

from numerica_server.archive.deleting import tidy_challenges_and_clubs
from numerica_server.archive.expired_rooms import unlist_expired_rooms
from numerica_server.archive.retiring import finish_retiring
from numerica_server.archive.upkeep import archive_older_rooms, delete_old
from numerica_server.config import Config
from numerica_server.metric_counts import COUNTS
from numerica_server.store.base import Store

log = logging.getLogger(__name__)

DAY = 86_400
PURGE_SECONDS = 3600


def seconds_between_purges(config: Config) -> float:
    return min(PURGE_SECONDS, config.keep_unfinished_days * DAY or PURGE_SECONDS)


async def purge(store: Store, config: Config) -> None:
    await archive_older_rooms(store)  # No room is deleted before its matches are in the archive.
    await finish_retiring(store)
    await delete_old(store, config.keep_results_days * DAY)
    await tidy_challenges_and_clubs(store, config.keep_results_days * DAY)
    while (days := config.keep_unfinished_days) and (expired := await store.purge(days * DAY, unfinished=True)):
        log.info("deleted %d rooms whose matches nobody had come back to for %g days", expired, days)
        COUNTS.expired_rooms += expired
    await unlist_expired_rooms(store)
    while purged := await store.purge(config.keep_days * DAY):
        log.info("deleted %d old rooms", purged)
