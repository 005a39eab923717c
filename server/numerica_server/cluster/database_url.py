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
        self._hosts = _hosts(self._parameters)

    def hosts(self) -> list[dict[str, str]]:
        """For each, the parameters that name it alone."""
        return list(self._hosts)

    def prefer(self, host: dict[str, str]) -> None:
        self._hosts.sort(key=lambda other: other != host)

    def parameters(self, seconds: float = inf) -> dict[str, Any]:
        """For a call with that deadline."""
        return {"connect_timeout": int(min(CONNECT_SECONDS, max(2, seconds))), **self._parameters}

    def cause(self, error: BaseException) -> str:
        """In the driver's words, which name hosts and users, and so are for the operator and not for players."""
        # Later lines may quote rows, and with them undrawn numbers.
        text = str(error).partition("\n")[0].rstrip(". ") or "it does not answer"
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text


def cannot_open(cause: str) -> StoreError:
    return StoreError(f"Cannot open the PostgreSQL store: {cause}.")


def _hosts(parameters: dict[str, Any]) -> list[dict[str, str]]:
    lists = {name: str(parameters[name]).split(",") for name in ("host", "hostaddr", "port") if name in parameters}
    count = max((len(each) for name, each in lists.items() if name != "port"), default=1)
    if len(lists.get("port", ())) == 1:
        lists["port"] *= count
    if count == 1 or any(len(each) != count for each in lists.values()):
        return [{}]  # libpq says what is wrong with lists that do not match.
    return [dict(zip(lists, values, strict=True)) for values in zip(*lists.values(), strict=True)]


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
