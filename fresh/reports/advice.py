"""The headline of a comparison, and the sentences under it. Each states the figures that decided it."""

import math
from dataclasses import replace

from fresh.evaluation.advice import MIN_PHOTOS_A_GRADE, Advice, Call, group_count, photos_lacking
from fresh.evaluation.comparison import Ranked
from fresh.evaluation.outcome import Outcome, Priced
from fresh.reports.glossary import PER_DAY, counted, food_of, to_do


def headline(comparison: Ranked[Priced], advice: Advice) -> str:
    best = comparison.best.predictions.title
    match advice.call:
        case Call.FEW_PHOTOS:
            return f"Too early to call: {best} needs more photos"
        case Call.FEW_GROUPS:
            return f"Too early to call: {best} needs more varied photos"
        case Call.UNCHECKED:
            return f"Too early to call: {best} needs spot checks"
        case Call.LOSES:
            return f"No model pays on these photos: {to_do(advice.baseline)} instead"
        case Call.LOSES_ON_SHELF:
            return f"{best} does not pay on your shelf: {to_do(advice.baseline)} instead"
        case Call.UNPROVEN:
            return f"Too early to say whether {best} pays"
        case Call.TOO_CLOSE:
            return f"Too close to call: {best} or {comparison.too_close[0].predictions.title}"
        case Call.CHEAPEST:
            return f"{best} costs least" if comparison.gaps else f"{best} does better than a fixed answer"
        case Call.PILOT:
            return f"{best} costs least: try it in a pilot"
    return f"Deploy {best}"


def recommendation(comparison: Ranked[Priced], advice: Advice) -> str:
    best, money = comparison.best, comparison.scenario.money
    spending = "mistakes and hand checks" if comparison.policy.checks else "mistakes"
    sentences = [
        f"With {best.predictions.title}, {spending} cost {money(best.mcc)} {PER_DAY}. "
        f"Without a model, it costs {money(best.baseline_mccs[advice.baseline])} to {to_do(advice.baseline)}."
    ]
    match advice.call:
        case Call.FEW_PHOTOS:
            sentences.append(_few_photos(best, advice))
        case Call.UNCHECKED:
            sentences.append(
                f"But that leaves out {100 * best.predictions.unseen_share:.3g}% of the items, which got an "
                "action that nobody has checked yet. Answer the spot checks in the next rounds."
            )
        case Call.LOSES | Call.LOSES_ON_SHELF if isinstance(best, Outcome):
            sentences += _ways_round(best, advice)
        case Call.FEW_GROUPS:
            sentences.append(
                f"But the photos fall into only {counted(group_count(best), 'look-alike group')}. It takes "
                f"photos of at least {counted(advice.more or 0, 'more separate piece')} or sources."
            )
        case Call.UNPROVEN:
            sentences += [_lead(best, "saving", best.lead_over(advice.baseline)), _to_settle(best, advice)]
        case Call.TOO_CLOSE:
            sentences += [_rival(comparison), _to_settle(best, advice)]
        case Call.CHEAPEST | Call.PILOT | Call.DEPLOY if comparison.gaps:
            sentences.append(_rival(comparison))
    return " ".join(sentences)


def safety(outcome: Priced, advice: Advice) -> str:
    """Empty for other classes than the three grades."""
    if not isinstance(outcome, Outcome):
        return ""
    risk, food = outcome.spoiled_on_sale, food_of(outcome)
    if not risk.photos:
        return f"There is no spoiled photo here, so nothing is known about missing spoiled {food}."
    missed = f"{risk.missed_photos:,}" if risk.missed_photos else "none"
    went = "went" if outcome.sample is None else "would go"  # In a store, "went" would read as a record.
    seen = f"Of {counted(risk.photos, 'spoiled photo')}, {missed} {went} on sale"
    if outcome.sample is None and risk.groups < risk.photos:
        seen += f", but they are only {counted(risk.groups, 'look-alike group')}"
    if outcome.sample is not None:
        seen += (
            f". Counting the unchecked items that those photos stand for, that is about "
            f"{outcome.spoiled_items_sold:,} of {counted(outcome.spoiled_items, 'spoiled item')}"
        )
    share = math.ceil(round(1000 * risk.group_bound, 6)) / 10  # A bound is never rounded down.
    text = (
        f"{seen}. The evidence allows up to {share:g}% of spoiled {food} to go on sale, which would cost "
        f"{outcome.scenario.money(risk.daily_cost_at_bound, 0)} a day"
    )
    if advice.call is not Call.PILOT:
        return f"{text}."
    if advice.more is None:
        return f"{text} and wipe out the saving. No pilot of a practical size could rule that out."
    needed = counted(advice.more, "more check" if outcome.sample else "more spoiled piece")
    return f"{text} and wipe out the saving. To rule that out takes about {needed}, with none missed."


def _few_photos(best: Priced, advice: Advice) -> str:
    tried = counted(len(best.predictions), "photo")
    text = f"But the model was tried on only {tried}, and needs at least {advice.more:,} more"
    if not isinstance(best, Outcome):
        return f"{text}."
    each = ", ".join(f"{count} {grade}" for grade, count in photos_lacking(best).items())
    return f"{text} ({each}) to have {MIN_PHOTOS_A_GRADE} of each grade."


def _ways_round(best: Outcome, advice: Advice) -> list[str]:
    """Where the shelf, or hand checks, tell another story than the photos."""
    money, day, theirs = best.scenario.money, best.day.cost, best.baseline_days[advice.baseline].cost
    sentences = []
    if advice.call is Call.LOSES_ON_SHELF or round(day, 2) < round(theirs, 2):
        sentences.append(
            f"On your shelf's mix of grades, that is {money(day)} a day against {money(theirs)}."
        )
    checked = replace(best, policy=replace(best.policy, checks=True))
    if advice.call is Call.LOSES and round(checked.mcc, 2) < round(best.baseline_mccs[advice.baseline], 2):
        sentences.append(f"With hand checks on, the model costs {money(checked.mcc)} {PER_DAY}.")
    return sentences


def _rival(comparison: Ranked[Priced]) -> str:
    best, rival = comparison.best, (comparison.too_close or comparison.ranking[1:])[0]
    text = f"{rival.predictions.title} costs {best.scenario.money(rival.mcc)}."
    return f"{text} {_lead(best, 'gap between the two models', comparison.gaps[rival])}"


def _lead(best: Priced, name: str, ends: tuple[float, float]) -> str:
    if math.isnan(ends[0]):
        return "One look-alike group is too little to say whether that would hold."
    low, high = map(best.scenario.short_money, ends)
    return f"The true {name} could be {low} to {high}, with 95% confidence."


def _to_settle(best: Priced, advice: Advice) -> str:
    if advice.more is None:
        return "No practical number of photos would settle it."
    if best.sample is not None:
        return f"It would take at least {counted(advice.more, 'more check')} like these to settle it."
    return f"It would take about {counted(advice.more, 'more photo')}, of new pieces, to settle it."
