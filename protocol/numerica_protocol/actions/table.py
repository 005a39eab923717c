"""Every action. Moves on a board are not here, since the rules of the game decide those."""

from collections.abc import Callable

from numerica_protocol.actions.action import Action, Need
from numerica_protocol.actions.facts import Case
from numerica_protocol.inputs import choices_of, range_of
from numerica_protocol.presets import PRESETS, preset_values
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.messages import Phase
from numerica_protocol.wire.offers import Choice, Input, Range
from numerica_protocol.wire.parts import TABLE_SIZE

PLAYING: tuple[Phase, ...] = ("playing",)
TALLIED: tuple[Phase, ...] = ("between", "over")
IN_MATCH: tuple[Phase, ...] = ("playing", "entering", "between")


def _leads(x: Case) -> bool:
    # Outside a round nobody leads, and "not now" is then the more useful answer for the host and the caller.
    return x.me.is_leader if x.room.in_round else x.me.runs_room


def _always(text: str) -> Callable[[Case], str]:
    return lambda x: text


def _asking(*inputs: Input) -> Callable[[Case], list[Input]]:
    return lambda x: list(inputs)


HOST = Need(lambda x: x.me.is_host, "Only the host may do that.")
LEADER = Need(_leads, "Only the leader may do that.")
HOST_OR_LEADER = Need(lambda x: x.me.is_host or _leads(x), "Only the host or the leader may do that.")
HOST_OR_CALLER = Need(lambda x: x.me.is_host or x.me.is_caller, "Only the host or the caller may do that.")

CAN_BEGIN = (
    Need(lambda x: x.room.has_player, "There is no player yet. Pass the invite on, or add a bot.", "wrong_phase"),
    Need(lambda x: x.room.has_people, "A round needs a person who plays or calls, and none is here.", "wrong_phase"),
)
CALLED = Need(lambda x: x.room.stage != "before the first call", "No number has been called yet.", "stale_call")
NOT_FULL = Need(lambda x: not x.room.is_full, "This room is full: it has {max_seats:,} seats.", "limit")
CAN_SAVE = (
    Need(lambda x: x.room.has_tally, "There is nothing to save until a round has been tallied.", "wrong_phase"),
    Need(
        lambda x: x.me.is_host or not x.room.own_rows_only or (x.me.has_score and not x.me.struck),
        "With this many players only the host saves other people's rows, and you have none yourself.",
    ),
)
TOO_MANY_BOTS = "This room has all the bots that it may: {max_bots_per_room}."
TOO_MANY_SETS = f"A room takes at most {TABLE_SIZE} people with real sets."
CALLER_TAKEN = "{caller} is this room's caller already."

PLAYER = Need(lambda x: x.seat.role == "player", "{name} is not a player.")
SCORED = Need(lambda x: x.seat.has_score, "{name} has no score in this match.")
CAN_TAKE_ROLE = (
    Need(lambda x: x.seat.connected, "{name} is not connected, and so cannot take that on."),
    Need(lambda x: x.seat.kind == "person", "{name} is a bot, and so cannot take that on."),
    Need(lambda x: not x.seat.screen, "{name} is a big screen, and so cannot take that on."),
)
REAL_SET = "Top numbers are only for somebody who played that round with a real set."
TOPS = Input(name="tops", label="Top numbers", help="The top number of each stack, 0 for an empty one.", kind="tops")

RUNNING_A_MATCH = (
    Action("start", c.Start, "Start", HOST, ("lobby",), needs=CAN_BEGIN, in_attempt=True),
    Action(
        "next_round",
        c.Start,
        "Next round",
        HOST,
        ("between",),
        needs=CAN_BEGIN,
        confirm=lambda x: (
            None
            if x.room.attempt
            else "Start the next round? Everybody's screen will leave this round's boards and reviews."
        ),
        in_attempt=True,
    ),
    Action(
        "rematch",
        c.Start,
        "Rematch",
        HOST,
        ("over",),
        needs=CAN_BEGIN,
        confirm=_always("Start a rematch? The result of this match is kept."),
    ),
    Action(
        "draw",
        c.Draw,
        "Draw",
        LEADER,
        PLAYING,
        needs=(
            Need(lambda x: x.room.calling != "auto", "The numbers are called automatically in this room."),
            Need(lambda x: not x.room.paused, "The game is paused.", "wrong_phase"),
            Need(lambda x: x.room.stage != "last call", "The box is empty: that was the last call.", "wrong_phase"),
            Need(
                lambda x: not x.room.still_placing,
                "Still to place: {holders}. Wait, or go on without them.",
                "still_placing",
            ),
        ),
        asks=lambda x: [Input(name="number", label="Number drawn", kind="counter")] * (x.room.calling == "box"),
    ),
    Action("go_on", c.GoOn, "Go on without the slowest", HOST_OR_LEADER, PLAYING, needs=(CALLED,)),
    Action(
        "rewind",
        c.TakeBack,
        "Undo past this call",
        Need(lambda x: x.room.solo and x.me.has_board, "Only a call from a real box can be taken back."),
        PLAYING,
        needs=(CALLED, Need(lambda x: x.room.stage != "first call", "This is the first call.", "nothing_to_undo")),
    ),
    Action(
        "take_back",
        c.TakeBack,
        "Take the call back",
        HOST_OR_LEADER,
        PLAYING,
        needs=(CALLED, Need(lambda x: x.room.calling == "box", "Only a call from a real box can be taken back.")),
    ),
    Action("pause", c.Pause, "Pause", HOST_OR_CALLER, PLAYING, {"paused": True}, useful=lambda x: not x.room.paused),
    Action("resume", c.Pause, "Resume", HOST_OR_CALLER, PLAYING, {"paused": False}, useful=lambda x: x.room.paused),
    Action(
        "end_match",
        c.EndMatch,
        "End the match",
        HOST,
        IN_MATCH,
        confirm=lambda x: (
            "End the match with the scores so far?" + " The round that is being played is dropped." * x.room.in_round
        ),
    ),
)

SCORING = (
    Action(
        "enter",
        c.Enter,
        "Enter the top numbers",
        HOST_OR_CALLER,
        ("playing", "entering"),
        needs=(Need(lambda x: x.room.stage == "last call", "Top numbers come after the last call.", "wrong_phase"),),
        seat_needs=(Need(lambda x: x.seat.kind == "no_device" and x.seat.in_round, REAL_SET, "no_such_seat"),),
        asks=_asking(TOPS),
    ),
    Action(
        "correct",
        c.Enter,
        "Correct the score",
        HOST_OR_CALLER,
        TALLIED,
        seat_needs=(Need(lambda x: x.seat.real_set_rounds, REAL_SET, "no_such_seat"),),
        asks=lambda x: [
            Input(name="round", label="Round", choices=choices_of({n: f"Round {n}" for n in x.seat.real_set_rounds})),
            TOPS,
        ],
    ),
    Action(
        "skip_entries",
        c.SkipEntries,
        "Tally without them",
        HOST_OR_CALLER,
        ("entering",),
        confirm=_always("Tally now? Whoever has not been entered gets no score for this round, until you correct it."),
    ),
    Action(
        "strike",
        c.Strike,
        "Strike from the result",
        HOST,
        TALLIED,
        {"struck": True},
        seat_needs=(
            SCORED,
            Need(lambda x: x.seat.struck or not x.room.one_in_result, "{name} is the only one left in the result."),
        ),
        useful=lambda x: not x.seat.struck,
        confirm=_always(
            "Strike {name} from the result? None of their rounds in this match will count, for them or their team."
        ),
    ),
    Action(
        "unstrike",
        c.Strike,
        "Put back in the result",
        HOST,
        TALLIED,
        {"struck": False},
        seat_needs=(SCORED,),
        useful=lambda x: x.seat.struck,
    ),
)

_PRESETS = [Choice(value=preset_values(name), label=each.label, help=each.help) for name, each in PRESETS.items()]
_LEVELS = [
    Choice(value="leaflet", label="Leaflet", help="Follows the leaflet's advice."),
    Choice(value="club", label="Club", help="A fair match for a good player."),
    Choice(value="expert", label="Expert", help="Nearly always makes a perfect score."),
]

SETTING_UP = (
    Action("configure", c.Configure, "Settings", HOST, in_attempt=True),
    Action(
        "preset",
        c.Configure,
        "Ways to play",
        HOST,
        ("lobby", "over"),
        asks=_asking(Input(name="settings", label="Ways to play", choices=_PRESETS)),
    ),
    Action(
        "add_bot",
        c.AddBot,
        "Add a bot",
        HOST,
        needs=(Need(lambda x: not x.room.bots_full, TOO_MANY_BOTS, "limit"), NOT_FULL),
        asks=_asking(Input(name="level", label="How well it plays", choices=_LEVELS)),
    ),
    Action(
        "add_seat",
        c.AddSeat,
        "Add somebody who plays with a real set",
        HOST,
        needs=(Need(lambda x: not x.room.real_sets_full, TOO_MANY_SETS, "limit"), NOT_FULL),
        asks=_asking(Input(name="name", label="Their name", help="You enter their score each round.", kind="text")),
    ),
    Action("lock", c.Lock, "Lock the room", HOST, fields={"locked": True}, useful=lambda x: not x.room.locked),
    Action("unlock", c.Lock, "Unlock the room", HOST, fields={"locked": False}, useful=lambda x: x.room.locked),
    Action(
        "admit_screen",
        c.AdmitScreen,
        "Let a big screen in",
        HOST,
        needs=(
            Need(
                lambda x: x.room.locked or x.room.has_club, "The room is not locked, so a big screen can simply join."
            ),
        ),
        asks=_asking(Input(name="screen", label="The number on it", range=Range(least=1, most=999_999, whole=True))),
    ),
)

SEATING = (
    Action(
        "set_team",
        c.SetTeam,
        "Pick a team",
        needs=(Need(lambda x: x.room.partners != "off", "This room does not play with partners."),),
        seat_needs=(
            PLAYER,
            Need(
                lambda x: x.me.is_host or (x.is_me and x.room.partners == "players"),
                "Only the host may pick that team.",
            ),
            Need(
                lambda x: x.me.is_host or x.room.phase not in IN_MATCH or not x.seat.has_team,
                "Once the match has begun, only the host may change a team.",
                "wrong_phase",
            ),
            Need(lambda x: not x.seat.in_round, "Teams change between rounds.", "wrong_phase"),
        ),
        useful=lambda x: x.seat.status != "left",
        asks=_asking(
            Input(
                name="team",
                label="Team",
                help="Players with no team are paired up when the round starts.",
                choices=choices_of({None: "No team"}),
                range=range_of(c.SetTeam, "team"),
            )
        ),
    ),
    Action(
        "pass_lead",
        c.HandOver,
        "Make leader",
        HOST_OR_LEADER,
        PLAYING,
        {"role": "leader"},
        seat_needs=(
            *CAN_TAKE_ROLE,
            Need(lambda x: x.seat.role != "watcher", "{name} is watching, and so cannot lead."),
            Need(
                lambda x: x.me.is_host or not x.seat.is_late_caller,
                "A new caller takes over in the middle of a round only on the host's word.",
            ),
        ),
        useful=lambda x: not x.seat.is_leader,
    ),
    Action(
        "make_host",
        c.HandOver,
        "Make host",
        HOST,
        fields={"role": "host"},
        seat_needs=CAN_TAKE_ROLE,
        useful=lambda x: not x.is_me,
        confirm=_always("Make {name} the host? Only {name} can give the role back to you."),
    ),
    Action(
        "extra_time",
        c.ExtraTime,
        "Give extra time",
        HOST,
        seat_needs=(PLAYER,),
        useful=lambda x: x.seat.kind == "person" and x.seat.status != "left",
        asks=_asking(
            Input(
                name="seconds",
                label="Extra time",
                help="It is added to their time to place on every call.",
                range=range_of(c.ExtraTime, "seconds", "s"),
            )
        ),
    ),
    Action(
        "give_seat",
        c.GiveSeat,
        "Give the seat to a newcomer",
        HOST,
        seat_needs=(
            Need(
                lambda x: x.seat.kind == "person" and not x.seat.connected and not x.seat.screen,
                "Only the seat of a person who is away can be given, and {name} is not.",
            ),
        ),
        to_needs=(
            Need(
                lambda x: x.to.connected and not (x.to.has_score or x.to.in_round),
                "A seat can go only to somebody who is connected and has not played in this match.",
            ),
            Need(lambda x: x.to.kind == "person", "{to} is a bot, and so cannot take a person's seat."),
            Need(lambda x: not x.to.screen, "{to} is a big screen, and so cannot take a seat."),
            Need(
                lambda x: x.seat.role != "caller" or x.seat.is_caller or x.to.is_caller or not x.room.has_caller,
                CALLER_TAKEN,
                "caller_taken",
            ),
        ),
        confirm=_always("Give {name}'s seat to {to}? {to} takes its name, board and scores, and {name} loses it."),
    ),
    Action(
        "remove",
        c.Remove,
        "Remove from the room",
        HOST,
        seat_needs=(
            Need(lambda x: not x.is_me, "You cannot remove yourself. Leave the room instead."),
            Need(lambda x: not x.seat.is_absent_host, "You are standing in for {name}, and cannot remove them."),
            Need(lambda x: x.seat.status == "seated", "{name} is gone already."),
        ),
        confirm=lambda x: (
            "Remove {name}?"
            + " Their tallied rounds stay in the result." * x.seat.has_score
            + " This round will not count for them." * x.seat.in_round
            + " You can let them back in."
        ),
    ),
    Action(
        "restore",
        c.Restore,
        "Let back in",
        HOST,
        seat_needs=(
            Need(lambda x: x.seat.status == "removed", "{name} has not been removed."),
            Need(lambda x: x.seat.role != "caller" or not x.room.has_caller, CALLER_TAKEN, "caller_taken"),
            Need(lambda x: x.seat.kind != "bot" or not x.room.bots_full, TOO_MANY_BOTS, "limit"),
            Need(lambda x: x.seat.kind != "no_device" or not x.room.real_sets_full, TOO_MANY_SETS, "limit"),
        ),
    ),
)


def _before_leaving(x: Case) -> str | None:
    if x.room.attempt:
        return None  # The attempt is kept.
    if x.room.phase == "over" and x.me.role != "watcher":
        return "Leave for good? You cannot have this seat back, for a review or a rematch."
    if x.room.phase not in IN_MATCH:
        return None
    if x.me.is_host and x.room.people_seated == ("none" if x.me.role == "watcher" else "one"):
        return "Leave and close the room? Nobody else here plays or calls, so this match cannot go on."
    if x.me.role != "watcher":
        return "Leave for good? Your scores stay in the result, but you cannot have this seat back."
    return None


FOR_ANYBODY = (
    Action(
        "hint",
        c.AskHint,
        "Hint",
        phases=PLAYING,
        needs=(
            Need(lambda x: x.room.hints or not x.room.attempt, "This challenge is played without hints."),
            Need(lambda x: x.room.hints, "Hints are off in this room. The host can turn them on."),
            Need(lambda x: x.me.has_board, "You have no board in this round."),
        ),
        in_attempt=True,
    ),
    Action(
        "review",
        c.AskReview,
        "Review my round",
        phases=TALLIED,
        needs=(Need(lambda x: x.me.has_board, "You had no board in that round, so there is nothing to review."),),
        in_attempt=True,
    ),
    Action("solve", c.AskSolution, "Could this deal be perfect?", phases=TALLIED, in_attempt=True),
    Action("save_record", c.Export, "Save the record", fields={"format": "record"}, needs=CAN_SAVE, in_attempt=True),
    Action("save_csv", c.Export, "Save for a spreadsheet", fields={"format": "csv"}, needs=CAN_SAVE, in_attempt=True),
    Action(
        "chat",
        c.Chat,
        "Chat",
        needs=(Need(lambda x: x.room.chat, "The host has turned chat off."),),
        asks=_asking(Input(name="text", label="Message", kind="text")),
    ),
    Action("find", c.Find, "Find somebody", asks=_asking(Input(name="name", label="Part of a name", kind="text"))),
    Action("leave", c.Leave, "Leave", confirm=_before_leaving, in_attempt=True),
)

ACTIONS = [*RUNNING_A_MATCH, *SCORING, *SETTING_UP, *SEATING, *FOR_ANYBODY]
"""In the order in which menus list them."""
