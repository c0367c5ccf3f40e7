"""The yearly case in sentences. Each is derived from the figure that stands beside it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from fresh.business.case import Case, Product
from fresh.business.defaults import product_defaults
from fresh.business.evidence import LEAST_GROUPS, LEAST_PHOTOS
from fresh.business.example import EXAMPLE
from fresh.business.fields import CHANCE_KEYS
from fresh.business.turning import TurningPoint
from fresh.business.year import BY_HAND, NOTHING, Year
from fresh.costs.scenario import default_scenario
from fresh.grades import GRADES
from fresh.subjects import MEAT

INTERVAL_HELP = (
    "The likely range is a 95% interval for what was measured: the model's error rates, and chances of "
    "purchase taken from sales. It does not cover the assumptions, or food and light unlike the test photos."
)
METHOD = (
    "Each item gets one action, and is then bought or wasted. Fresh's action is the one that a store is "
    "told when its scenario on Costs holds that product's numbers, with its hand checks. A date's mistakes "
    "and a photo's are taken to be unrelated.",
    "Not counted: tax, interest, waste disposal, and custom lost to a tired shelf.",
)
STUDY = "Meat's assumed chances of purchase are those of “Meat Freshness Prediction” (arXiv 2305.00986)."
NAMED = 3  # Products that a sentence lists before it counts the rest.


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    note: tuple[str, str]  # Two short lines.
    help: str = ""


def rounded(amount: float) -> float:
    """To three digits, which is more than the assumptions deserve."""
    return float(f"{amount:.3g}")


def about(case: Case, amount: float) -> str:
    return case.money(rounded(amount))


def counted(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def headline(year: Year) -> str:
    case, saving = year.case, year.saving
    who = case.client or ("the store" if case.numbers["stores"] == 1 else "the chain")
    if saving <= 0:
        return f"On these assumptions, Fresh loses {who} {about(case, -saving)} a year"
    if year.saving_interval[0] <= 0:
        return f"Fresh may save {who} {about(case, saving)} a year, but a loss cannot be ruled out"
    if year.thin_models:
        return f"Fresh may save {who} {about(case, saving)} a year, but the evidence is thin"
    return f"On these assumptions, Fresh saves {who} {about(case, saving)} a year"


def scope(year: Year) -> list[str]:
    """What the saving covers, and what it leaves out."""
    case, stores = year.case, counted(year.case.numbers["stores"], "store")
    if not year.products:
        sentences = [f"That is the cost of running it in {stores}, where it is used on no product."]
    else:
        sentences = [
            f"That is for {names(year.products)} in {stores}, against marking down and pulling by date and "
            "by eye, after staff time and running costs."
        ]
    if losing := year.losing:
        if not case.only_where_it_pays:
            without = year.saving - year.gains.clip(max=0).sum()
            sentences.append(
                f"It does not pay on {names(losing)}. Without that, it would {_do(case, without)}."
            )
        else:
            sentences.append(
                f"It does not pay on {names(losing)}, where today's practice stays. "
                f"Used there anyway, it would {_do(case, year.saving_on_all)} in all."
            )
    if year.unmeasured:
        sentences.append(f"No measured model grades {names(year.unmeasured)}, so nothing is claimed there.")
    return sentences


def on_example(year: Year) -> list[str]:
    return ["These products are an example, and describe no real chain."] * (
        year.case.products == EXAMPLE.products
    )


def warnings(year: Year) -> list[str]:
    """What a reader who stops at the headline would wish they had been told."""
    if not year.products:
        return []
    gains, today = year.against_today, year.today.spoiled_sold.sum()
    sentences = [
        f"{doing} would do {about(year.case, gains[way] - year.saving)} a year better than Fresh."
        for way, doing in ((BY_HAND, "Checking everything by hand"), (NOTHING, "Doing nothing"))
        if gains[way] > max(year.saving, 0)
    ]
    if year.spoiled_sold >= today + 0.5:
        sentences.append(
            f"More spoiled items would be sold than today: {rounded(year.spoiled_sold):,.0f} a year "
            f"against {rounded(today):,.0f}."
        )
    for name, grade in year.thin_models.items():
        sizes = year.evidence[name].sizes[:, grade]
        sentences.append(
            f"The likely range is too narrow: “{year.cards[name].title}” was measured on "
            f"{counted(sizes.sum(), f'{GRADES[grade]} photo')} in {counted(int((sizes > 0).sum()), 'group')} "
            f"of look-alikes. It takes {LEAST_PHOTOS} photos in {LEAST_GROUPS} groups for each grade."
        )
    return sentences


def figures(year: Year) -> list[Figure]:
    case, (low, high) = year.case, year.saving_interval
    today, most = year.today.spoiled_sold.sum(), year.spoiled_sold_interval[1]
    saved = year.food_saved_kg
    found = [
        Figure(
            "Saving a year",
            about(case, year.saving),
            ("likely between", f"{about(case, low)} and {about(case, high)}"),
            INTERVAL_HELP,
        ),
        Figure(
            "Payback",
            _duration(year.payback_months),
            ("of a set-up cost", f"of {about(case, year.setup_cost)}"),
            f"At the ends of the likely range: {_duration(year.months_to_pay_back(high)).lower()}, and "
            f"{_duration(year.months_to_pay_back(low)).lower()}. Rounded up, and before tax and interest.",
        ),
        Figure(
            "Food saved" if saved >= 0 else "More food wasted",
            weight(abs(saved)),
            ("a year, of food", "that is fit to eat"),
        ),
        Figure(
            "Spoiled items sold",
            f"{rounded(year.spoiled_sold):,.0f}",
            (f"a year, or up to {rounded(most):,.0f};", f"today {rounded(today):,.0f}"),
            "The second number is the top of the likely range. It lies far higher where few spoiled pieces "
            "were photographed.",
        ),
        Figure(
            "Checked by hand",
            "–" if math.isnan(year.checked_share) else f"{year.checked_share:.0%}",
            ("of the items", "photographed"),
            "Fresh asks for a person when it is unsure, or when a check costs less than the risk.",
        ),
    ]
    return found if year.products else found[:2]  # The others would claim that nothing spoils.


def on_ways(year: Year) -> list[str]:
    """What a reader would query in the table of the four ways."""
    sentences = ["All four cover the products that use Fresh."]
    if not math.isnan(share := year.wasted_share_today):
        in_round = year.case.numbers["in_round"]
        sentences.append(
            f"They count only the older stock that a round looks at, taken to be {in_round:.0%} of what the "
            f"stores buy. Today wastes {share:.0%} of it, which is {share * in_round:.1%} of purchases: "
            "check that against your books first."
        )
    sentences.append("Doing nothing still pulls dated packs, and is charged no custom lost to a tired shelf.")
    if year.ways[NOTHING].spoiled_sold.sum() + 0.5 <= year.today.spoiled_sold.sum():
        sentences.append("It sells fewer spoiled items than today, because it marks none down.")
    return sentences


def turning(year: Year, points: Sequence[TurningPoint]) -> str:
    if not year.measured:
        return "Give a product a measured model first."
    if not points:
        return "With the same action on each photo, no single assumption turns this answer."
    return f"Any one of these would {'wipe out the saving' if year.saving > 0 else 'make it break even'}."


def basis(year: Year) -> list[str]:
    """How much of the case is measured, and on what."""
    products = year.products
    numbers = len(year.case.numbers) + sum(len(each.numbers) for each in products)
    given = len(year.case.given) + sum(len(each.given) for each in products)
    from_sales = sum(len(each.intervals) for each in products)
    sources = {
        "assumptions": numbers - given,
        "entered or imported": given - from_sales,
        "measured from sales": from_sales,
    }
    counts = ", ".join(f"{source}: {count:,}" for source, count in sources.items() if count)
    counts = f" ({counts})" if given else ", all of them assumptions"
    sentences = [f"The saving rests on {numbers:,} numbers{counts}."]
    if any(each.subject is MEAT and not each.given.keys() >= set(CHANCE_KEYS) for each in products):
        sentences.append(STUDY)
    for name in dict.fromkeys(each.model for each in products):
        card, sizes = year.cards[name], year.evidence[name].sizes
        groups = year.evidence[name].predictions.group_indices.max() + 1
        sentences.append(
            f"For {names([each for each in products if each.model == name])}, the actions of the model "
            f"“{card.title}” are measured on {counted(sizes.sum(), 'photo')} in {counted(groups, 'group')}, "
            f"each kept out of training. {''.join(card.limits[:1])}"
        )
    if products:
        sentences.append("On food or in light that is new to a model, expect more hand checks. Run a pilot.")
    return sentences


def on_incidents(year: Year) -> list[str]:
    """Why the two views of Costs weigh spoiled meat so differently."""
    if not any(each.subject is MEAT and "incident_cost" not in each.given for each in year.products):
        return []
    ours, theirs = product_defaults(MEAT)["incident_cost"], default_scenario(MEAT).incident_cost
    return [
        f"The yearly case has prices and risks of its own. It assumes that a spoiled pack which is bought "
        f"costs {year.case.money(ours)}, where the cost of mistakes starts from the study's "
        f"{year.case.money(theirs)}."
    ]


def names(products: Sequence[Product]) -> str:
    return listed([product.name for product in products])


def listed(products: Sequence[str]) -> str:
    shown = [name if len(name) <= 40 else f"{name[:39]}…" for name in products[:NAMED]]
    if len(products) > NAMED:
        shown.append(counted(len(products) - NAMED, "other product"))
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def weight(kg: float) -> str:
    return f"{kg:,.0f} kg" if kg < 1000 else f"{rounded(kg / 1000):,g} t"


def _do(case: Case, saving: float) -> str:
    return f"{'save' if saving > 0 else 'lose'} {about(case, abs(saving))} a year"


def _duration(months: float) -> str:
    if math.isinf(months):
        return "Never"
    return counted(math.ceil(months), "month") if months <= 36 else f"{months / 12:,.1f} years"
