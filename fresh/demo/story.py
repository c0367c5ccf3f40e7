"""The tour's sentences. Each is derived from the result that stands beside it."""

from collections import Counter
from dataclasses import dataclass

from fresh.business.case import Case
from fresh.business.evidence import evidence_of
from fresh.cards import shipped_card
from fresh.costs.scenario import Scenario
from fresh.costs.table import DISCARD, DISCOUNT, SELL, cost_table
from fresh.demo.chain import FOLLOWED
from fresh.evaluation.outcome import LIVE, Outcome
from fresh.evaluation.study import published
from fresh.grades import FRESH, GRADES, SPOILED
from fresh.reports.glossary import MCC, PER_DAY, counted, to_do
from fresh.tables.table import Table, percent, text, whole
from fresh.verdicts import Check, Verdict

_FATES = {
    "discard": "must come out",
    "inspect": "should be checked by hand",
    "discount": "should be marked down",
    "sell": "can stay on sale at the full price",
}


@dataclass(frozen=True)
class Mistake:
    title: str
    cost: float
    why: str


def on_crate(result: Check) -> str:
    if not result.several:
        return "Fresh found no separate items in this photo, so it judged the crate as a whole."
    counts = Counter(each.decision.action or "inspect" for each in result.verdicts)
    lone = {each.decision.action or "inspect": place for place, each in enumerate(result.verdicts, start=1)}
    *first, last = (
        f"{counts[action] if counts[action] > 1 else f'number {lone[action]}'} {fate}"
        for action, fate in _FATES.items()
        if counts[action]
    )
    fates = f"{', '.join(first)}, and {last}" if first else f"all {last}"
    return f"In one photo, Fresh found {counted(counts.total(), 'fruit')} and judged each by itself: {fates}."


def on_piece(verdict: Verdict) -> str:
    scenario = verdict.scenario
    if verdict.decision.action != "discount":
        return verdict.message or f"It looks {verdict.label}."
    return (
        f"{verdict.message or 'It looks past its best, but not spoiled.'} We assume that "
        f"{scenario.buy_half_fresh_full:.0%} of such pieces sell at {scenario.money(scenario.full_price)}, "
        f"and {scenario.buy_half_fresh_discount:.0%} at {scenario.money(scenario.discount_price)}. "
        "Finding it in time turns waste into takings."
    )


def on_pack(verdict: Verdict) -> str:
    if verdict.decided_by == "date":
        return f"{verdict.message} A date can make the action stricter, and a good look never overrules it."
    return verdict.message if verdict.pack.dated else "Fresh read no date on this pack, so its look decided."


def mistakes(scenario: Scenario) -> list[Mistake]:
    """Three kinds, each for one pack."""
    costs, money = cost_table(scenario), scenario.money
    return [
        Mistake(
            "A fresh pack thrown away",
            costs[FRESH, DISCARD],
            f"It had a {scenario.buy_fresh_full:.0%} chance of selling at {money(scenario.full_price)}.",
        ),
        Mistake(
            "A tired pack not marked down",
            costs[GRADES.index("half-fresh"), SELL],
            f"{scenario.buy_half_fresh_full:.0%} sell at the full price, and "
            f"{scenario.buy_half_fresh_discount:.0%} after a markdown.",
        ),
        Mistake(
            "A spoiled pack marked down",
            costs[SPOILED, DISCOUNT],
            f"{scenario.buy_spoiled_discount:.0%} are bought, and each of those costs "
            f"{money(scenario.incident_cost, 0)}.",
        ),
    ]


def measured(scenario: Scenario) -> Outcome:
    """What a store would be told about the test photos that the yearly case rests on."""
    evidence = evidence_of(shipped_card(FOLLOWED.model))
    assert evidence
    return Outcome(evidence.predictions, scenario, LIVE)


def on_cost(outcome: Outcome) -> str:
    money, baselines = outcome.scenario.short_money, outcome.baseline_mccs
    best = min(baselines, key=baselines.__getitem__)
    but = "" if outcome.mcc < baselines[best] else "only "
    return (
        f"With Fresh, mistakes and hand checks cost {money(outcome.mcc)} {PER_DAY}. The best that a shop "
        f"can do with one rule for all is to {to_do(best)}, which costs {but}{money(baselines[best])}."
    )


def on_evidence(outcome: Outcome) -> str:
    risk = outcome.spoiled_on_sale
    return (
        f"Measured on {counted(len(outcome.predictions), 'photo')} of a few pieces of pork, each graded by a "
        f"model that had not learned from it. {risk.photos:,} are spoiled, which is far more than on a shelf."
    )


def on_change(before: Outcome, now: Outcome) -> str:
    money = now.scenario.money
    was, cost = (money(each.scenario.incident_cost, 0) for each in (before, now))
    if was == cost:
        return f"Nobody knows this number well. We assume {was}: move the slider to yours."
    if not (moved := int((before.chosen != now.chosen).sum())):
        return f"At {cost} in place of {was}, no test photo gets another action. Only the bill changes."
    more = "more careful" if now.scenario.incident_cost > before.scenario.incident_cost else "less careful"
    return (
        f"At {cost} in place of {was}, Fresh becomes {more}: it changes its action on "
        f"{counted(moved, 'test photo')} of {len(now.predictions):,}, with no retraining."
    )


def on_incidents(case: Case) -> str:
    """The tour's slider moves the year more than anything else, so the figure never goes without it."""
    costs = sorted(
        {each.numbers["incident_cost"] for each in case.products if each.subject is FOLLOWED.subject}
    )
    amounts = " to ".join(map(case.money, dict.fromkeys(costs[:1] + costs[-1:])))
    return f"This assumes that it costs {amounts} when a customer buys spoiled meat." if costs else ""


def studied_models(scenario: Scenario) -> Table:
    """Those whose confusion matrix the meat study gives, the most accurate first."""
    rows = [
        (each.title, each.accuracy, sum(each.confusion[SPOILED][:SPOILED]), each.repriced(scenario))
        for each in sorted(published(), key=lambda each: -each.accuracy)
        if each.confusion
    ]
    is_cheapest = rows[0][-1] == min(row[-1] for row in rows)
    return Table(
        f"At these prices, the more accurate model {'is also the cheaper' if is_cheapest else 'costs more'}",
        {"Model": text, "Right": percent, "Spoiled put on sale": whole, MCC: scenario.short_money},
        rows,
        "From the confusion matrices of “Meat Freshness Prediction” (arXiv 2305.00986).",
    )
