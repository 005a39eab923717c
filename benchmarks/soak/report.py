"""What came of a run."""

from benchmarks.soak.run import Run

FAULTS_SHOWN = 10
FIGURES = {
    "kills": "kills",
    "at a tally": "of them aimed at a tally",
    "seconds": "seconds",
    "resumes": "resumes",
    "acked": "moves and undos acked",
    "stored unacked": "stored, with the ack lost to a kill",
    "resent": "sent again after a resume",
    "refused": "refused, such as an undo that came after the next call",
    "matches": "matches finished",
    "rematches": "of them rematches",
    "rounds": "rounds in them",
    "archived": "archived records, all held against their rooms'",
    "challenges": "challenges",
    "attempts": "attempts, all held against their challenges' tables",
    "attempts cut short": "of them unfinished at the closing time",
    "sittings": "times that a player came to their attempt by the challenge's code",
    "second attempts refused": "second attempts refused",
    "attempts at a kill": "stored scores of attempts held against the acked moves, just after a kill",
    "audited": "recorded moves, all held against the ledgers",
}


def report(run: Run, more: dict[str, int] | None = None) -> str:
    figures = {text: run.counts[name] for name, text in FIGURES.items()} | (more or {}) | {"faults": len(run.faults)}
    return "\n".join([*(f"{count:>9,}  {what}" for what, count in figures.items()), *run.faults[:FAULTS_SHOWN]])
