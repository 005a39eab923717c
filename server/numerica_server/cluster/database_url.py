"""Where the database is, and how to speak of its errors without giving the password away."""

import os
import re
from math import inf
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from numerica_server.store.base import StoreError

CONNECT_SECONDS = 10
DEFAULTS = {
    "application_name": "numerica",
    # Of several hosts in the URL, the primary.
    "target_session_attrs": "read-write",
}
SECRETS = ("password", "sslpassword")
BAD_URL = (
    "The store's URL is not postgresql://USER:PASSWORD@HOST:PORT/DATABASE. "
    "In a password, write @ as %40, / as %2F, & as %26 and % as %25."
)


class DatabaseUrl:
    def __init__(self, url: str) -> None:
        self._parameters = DEFAULTS | _parameters(url)
        secrets = (os.environ.get("PGPASSWORD"), *map(self._parameters.get, SECRETS))
        self._secrets = sorted((str(each) for each in secrets if each), key=len, reverse=True)

    def parameters(self, seconds: float = inf) -> dict[str, Any]:
        """For a call with that deadline, which must leave time to try the URL's next host."""
        return {"connect_timeout": int(min(CONNECT_SECONDS, max(2, seconds / 2))), **self._parameters}

    def cause(self, error: BaseException) -> str:
        """In the driver's words, which name hosts and users, and so are for the operator and not for players."""
        # Later lines may quote rows, and with them undrawn numbers.
        text = str(error).partition("\n")[0].rstrip(". ") or "it does not answer"
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text


def cannot_open(cause: str) -> StoreError:
    return StoreError(f"Cannot open the PostgreSQL store: {cause}.")


def _parameters(url: str) -> dict[str, Any]:
    """Refuses, without quoting it, a URL in which part of a password would be taken for something else."""
    try:
        parameters = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        raise StoreError(BAD_URL) from None
    stray_at = "@" in re.sub(r"^[^@/]*@", "", url.partition("://")[2])
    if stray_at or not re.fullmatch(r"[\d,]*", str(parameters.get("port", ""))):
        raise StoreError(BAD_URL)
    return parameters
