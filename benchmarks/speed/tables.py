"""The readings as Markdown."""

from collections.abc import Iterator, Sequence
from statistics import median

from benchmarks.speed.measuring import Reading
from numerica_client.load.plan import Plan

Pairs = dict[Plan, list[tuple[Reading, Reading]]]
"""For each load, our reading and the other server's from each repeat."""

HEADINGS = {
    "cpu": "Server CPU a move, µs",
    "memory": "Memory a connection, KB",
    "call_p50": "Until the last has the call, p50, ms",
    "call_p99": "Until the last has the call, p99, ms",
    "ack_p50": "From move to ack, p50, ms",
    "ack_p99": "From move to ack, p99, ms",
    "rate": "Moves a second",
}


def title(plan: Plan) -> str:
    if plan.tables == 1:
        return f"Hall of {plan.players:,}"
    return f"{plan.tables} tables of {plan.players}, {'paced' if plan.think else 'flat out'}"


def side_by_side(pairs: Pairs, other: str) -> Iterator[str]:
    for field, heading in HEADINGS.items():
        rows = [f"| {heading} | Numerica | {other} | Ratio (range) |", "|---|--:|--:|--:|"]
        for plan, readings in pairs.items():
            ours, theirs = ([getattr(pair[side], field) for pair in readings] for side in (0, 1))
            rows.append(
                f"| {title(plan)} | {_figure(median(ours))} | {_figure(median(theirs))} | {_ratio(ours, theirs)} |"
            )
        yield "\n".join(rows)


def growth(pairs: Pairs) -> str:
    small, *_, large = (plan for plan in pairs if plan.tables == 1)
    ratio = _ratio(*([ours.cpu for ours, _ in pairs[plan]] for plan in (large, small)))
    return f"Numerica's CPU a move in a hall of {large.players:,} against one of {small.players:,}: {ratio}."


def largest_hall(plan: Plan, reading: Reading, is_capped: bool) -> str:
    capped = ", all that the open-file limit allowed," if is_capped else ""
    return (
        f"{plan.players:,} players{capped} finished a round in one hall, at {reading.cpu:.0f} µs a move and "
        f"{reading.memory:.1f} KB a connection. The last had a call after {reading.call_p50:.0f} ms "
        f"(p99 {reading.call_p99:.0f})."
    )


def memory(wave: Plan, sizes: list[float]) -> str:
    shown = sorted({len(sizes) * fifth // 5 for fifth in range(1, 6)} - {0})
    return (
        f"| Finished rooms | {' | '.join(f'{waves * wave.tables:,}' for waves in shown)} |\n"
        f"|---|{'--:|' * len(shown)}\n"
        f"| Numerica's memory, MB | {' | '.join(f'{sizes[waves - 1]:.0f}' for waves in shown)} |"
    )


def _ratio(ours: Sequence[float], theirs: Sequence[float]) -> str:
    if min(theirs) <= 0:
        return "none"
    ratios = [mine / other for mine, other in zip(ours, theirs, strict=True)]
    return f"{median(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f})"


def _figure(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1}f}"
