"""The key and the menu row for an offer, and the few actions that have a screen of their own."""

from collections.abc import Callable, Iterable
from functools import partial

from numerica_client.saved.exports import save_export
from numerica_client.tui.offers.form import Form, menu_label
from numerica_client.tui.review.screen import ReviewScreen
from numerica_client.tui.review.solution import SolutionScreen
from numerica_client.tui.room.chat import open_chat
from numerica_client.tui.room.people import open_find
from numerica_client.tui.room.results import open_link_to_save
from numerica_client.tui.room.session import Session
from numerica_client.tui.room.settings import PresetForm, open_settings
from numerica_client.tui.widgets.keys import Key
from numerica_client.tui.widgets.menu import Choice
from numerica_protocol.wire.offers import Offer
from numerica_protocol.wire.parts import FileFormat

STARTS = ("start", "next_round", "rematch")
SAVES = ("save_record", "save_csv")


def _save(kind: FileFormat, session: Session, offer: Offer) -> None:
    async def save() -> None:
        if not session.room_info.computer.may_use_files:
            open_link_to_save(session)
        elif kind not in session.saving:
            session.saving.add(kind)
            try:
                session.say(f"Saved as {await save_export(session.connection, kind, report=session.say)}")
            finally:
                session.saving.remove(kind)

    session.do(save)


_OWN_LOOK: dict[str, Callable[[Session, Offer], object]] = {
    "chat": open_chat,
    "find": open_find,
    "configure": lambda session, offer: open_settings(session),
    "preset": lambda session, offer: PresetForm(session, offer).open(),
    "review": lambda session, offer: session.app.push_screen(ReviewScreen(session, offer)),
    "solve": lambda session, offer: session.app.push_screen(SolutionScreen(session, offer)),
    "save_record": partial(_save, "record"),
    "save_csv": partial(_save, "csv"),
}


def take(session: Session, offer: Offer) -> None:
    if own_look := _OWN_LOOK.get(offer.action):
        own_look(session, offer)
    else:
        Form(session, offer).open()


def offer_key(
    session: Session, names: str, *actions: str, label: str | None = None, spare: bool = False, otherwise: str = ""
) -> Iterable[Key]:
    """A key for the first of those actions that is offered. If none is, the key is hidden and says `otherwise`."""
    if offer := session.table.offer(*actions):
        yield Key(names, offer.label if label is None else label, partial(take, session, offer), spare=spare)
    elif otherwise:
        yield Key(names, "", partial(session.say, otherwise, trouble=True))


def offer_choice(session: Session, offer: Offer) -> Choice:
    return Choice(menu_label(offer), partial(take, session, offer))
