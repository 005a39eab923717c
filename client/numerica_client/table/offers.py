"""Using what the server offers: finding an offer, wording its question, and making its command."""

import re
from collections.abc import Iterable, Mapping

from numerica_protocol.inputs import shown
from numerica_protocol.wire.offers import Offer


def offers_about(offers: Iterable[Offer], seat: int | None, me: int) -> list[Offer]:
    """Those that are done to that seat or, with None, to no seat."""
    if seat is None:
        return [offer for offer in offers if offer.seats is None]
    return [offer for offer in offers if (offer.me if seat == me else seat in (offer.seats or ()))]


def question(offer: Offer, name: str = "", values: Mapping[str, object] | None = None) -> str | None:
    """What to ask before doing it to the seat of that name, with those values. None if nothing need be asked."""
    words = {asked.name: shown(asked, (values or {}).get(asked.name)) for asked in offer.asks} | {"name": name}
    return offer.confirm and re.sub(r"\{(\w+)}", lambda blank: words.get(blank[1], blank[0]), offer.confirm)
