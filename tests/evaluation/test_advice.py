"""Every sentence of a verdict agrees with figures that are worked out here, photo by photo."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import softmax

from fresh.costs.business import BASELINES
from fresh.costs.classes import ClassCosts
from fresh.costs.scenario import Scenario, default_scenario
from fresh.costs.table import action_costs
from fresh.evaluation.advice import Call, advise
from fresh.evaluation.comparison import ClassComparison, Comparison
from fresh.evaluation.mistakes import Answers
from fresh.evaluation.model_predictions import shipped_predictions
from fresh.evaluation.outcome import RULES, Outcome, Policy
from fresh.grades import GRADES
from fresh.reports import advice, findings
from fresh.subjects import PRODUCE_FRESHNESS
from tests.costs.strategies import scenarios, seeds
from tests.evaluation.builders import predictions, sure

PRAISE = (Call.DEPLOY, Call.PILOT, Call.CHEAPEST, Call.TOO_CLOSE)
policies = st.builds(Policy, st.sampled_from(list(RULES)), st.booleans())
shops = st.builds(
    Scenario,
    incident_cost=st.sampled_from([0, 50, 1000, 10_000]),
    check_cost=st.sampled_from([0, 0.05, 0.3, 1, 3]),
    check_miss_rate=st.sampled_from([0, 0.02]),
    shelf_half_fresh=st.sampled_from([0, 0.05, 0.35]),
    shelf_spoiled=st.sampled_from([0, 0.02, 0.6]),
)


def models(seed, classes=GRADES):
    """One to three, from useless to flawless, on a few photos or many, in few groups or many."""
    random = np.random.default_rng(seed)
    count = random.choice([1, 3, 60, 150, 400, 1500], p=[0.05, 0.05, 0.1, 0.2, 0.3, 0.3])
    actual = random.integers(len(classes), size=count)
    groups = random.integers(random.choice([4, 40, 10**6], p=[0.1, 0.2, 0.7]), size=count)
    weights = random.choice([1.0, 20.0], count) if random.random() < 0.15 else None

    def model(name):
        skill = random.choice([0, 4, 7, 9, 12, 40])
        chances = softmax(
            2 * random.normal(size=(count, len(classes))) + skill * np.eye(len(classes))[actual], 1
        )
        return predictions(actual, chances, name, groups, classes=classes, sample_weights=weights)

    return tuple(map(model, ["Ash", "Birch", "Cedar"][: random.integers(1, 4)]))


def said(comparison):
    given = advise(comparison)
    sentences = advice.recommendation(comparison, given), advice.safety(comparison.best, given)
    return given, advice.headline(comparison, given), *sentences


def amounts(text):
    return [
        float(f"{'-' * len(sign)}{digits.replace(',', '')}")
        for sign, digits in re.findall(r"(−?)\$([\d,]+\.?\d*)", text)
    ]


def per_451(model, costs, answers):
    return 451 * np.average(costs[model.actual, answers], weights=model.sample_weights)


def per_day(model, scenario, answers):
    spent = action_costs(scenario)[model.actual, answers]
    weights = np.ones(len(model)) if model.sample_weights is None else model.sample_weights
    return scenario.items_per_day * sum(
        share * np.average(spent, weights=weights * (model.actual == grade))
        for grade, share in enumerate(scenario.shelf)
    )


def near(amount):
    return pytest.approx(amount, abs=0.011, rel=1e-9)


@settings(max_examples=300)
@given(seeds, shops | scenarios, policies)
def test_the_headline_and_its_sentences_agree_with_the_figures(seed, scenario, policy):
    comparison = Comparison("grouped", models(seed), scenario, policy)
    given, headline, reason, safety = said(comparison)
    best, costs = comparison.best, action_costs(scenario)
    model, baseline = best.predictions, BASELINES.index(given.baseline)
    mccs = {each.predictions.name: per_451(model, costs, each.chosen) for each in comparison.outcomes}
    ours, without = mccs[model.name], [per_451(model, costs, action) for action in range(4)]
    assert ours == near(min(mccs.values()))
    assert amounts(reason)[:2] == [near(ours), near(without[baseline])]
    assert not re.search(r"\b1 [a-z -]*(photo|group|piece|check)s\b|nan|None", headline + reason + safety)

    lacking = np.maximum(30 - np.bincount(model.actual, minlength=3), 0).sum()
    if lacking:
        assert headline.startswith("Too early") and f"at least {lacking} more" in reason
        return
    days = [per_day(model, scenario, action) for action in range(4)]
    day = per_day(model, scenario, best.chosen)
    if headline.startswith("No model pays"):
        assert without[baseline] == near(min(without)) and min(without) < ours + 0.011
        assert given.baseline.lower() in headline
    elif "does not pay on your shelf" in headline:
        assert amounts(reason)[2:] == [near(day), near(days[baseline])] and days[baseline] < day + 0.011
    else:
        assert ours < min(without) and day < min(days)
    if "With hand checks on" in reason:
        checked = per_451(model, costs, replace(best, policy=Policy(policy.rule, True)).chosen)
        assert amounts(reason)[-1] == near(checked) and checked < min(without)
    if headline.startswith(("Too early to say", "Too close")):
        assert amounts(reason)[-2] <= 0
        assert f"{given.more:,} more" in reason if given.more else "No practical number" in reason
    if given.call in PRAISE:
        assert len(set(model.groups)) >= 10 and all(best.lead_over(name)[0] > 0 for name in BASELINES)
    if headline.startswith("Deploy") or "costs least" in headline:
        assert headline.count(model.name) == 1 and not comparison.too_close
        # The day's cost, if as much spoiled food went on sale as the safety sentence allows.
        worst = day + best.spoiled_on_sale.daily_cost_at_bound - _spent_on_selling_spoiled(best)
        if best.daily_cost_of_missing_all > 0 and not math.isclose(worst, min(days), rel_tol=1e-9):
            assert (worst < min(days)) == headline.startswith("Deploy") != ("wipe out" in safety)


def _spent_on_selling_spoiled(outcome):
    model, scenario = outcome.predictions, outcome.scenario
    weights = (model.actual == 2) * (1 if model.sample_weights is None else model.sample_weights)
    spent = outcome.costs[2, outcome.chosen] * (outcome.chosen < 2)
    return scenario.items_per_day * scenario.shelf_spoiled * np.average(spent, weights=weights)


def test_the_generated_comparisons_meet_every_call():
    shops = [Scenario(), Scenario(incident_cost=50, check_cost=0.3, shelf_half_fresh=0.9, shelf_spoiled=0.02)]
    calls = {
        advise(Comparison("", models(seed), shop, Policy())).call for seed in range(150) for shop in shops
    }
    assert calls == set(Call) - {Call.CHEAPEST, Call.UNCHECKED}


@given(seeds, shops | scenarios, policies)
def test_the_safety_sentence_counts_right_and_never_understates_the_bound(seed, scenario, policy):
    comparison = Comparison("grouped", models(seed)[:1], scenario, policy)
    best, safety = comparison.best, said(comparison)[3]
    spoiled = best.predictions.actual == 2
    if not spoiled.any():
        assert "nothing is known" in safety
        return
    sold = (best.chosen < 2)[spoiled]
    photos, missed, bound = re.match(
        r"Of ([\d,]+) spoiled photos?, (\S+) (?:went|would go).* up to ([\d.]+)%", safety
    ).groups()
    assert (photos, missed) == (f"{len(sold):,}", f"{sold.sum():,}" if sold.any() else "none")
    weights = best.predictions.sample_weights
    seen = np.average(sold, weights=None if weights is None else weights[spoiled])
    assert seen - 1e-9 <= best.spoiled_on_sale.group_bound <= float(bound) / 100 + 1e-7


@settings(max_examples=200)
@given(seeds, shops | scenarios, policies)
def test_the_break_even_sentence_holds_when_the_check_cost_is_changed(seed, scenario, policy):
    outcome = Outcome(models(seed)[0], scenario, policy)
    if len(set(outcome.predictions.actual)) < 3:
        return
    sentence = findings.business_case(outcome)

    def hand_checks_save(check_cost):
        changed, model = replace(scenario, check_cost=check_cost), outcome.predictions
        return per_day(model, changed, outcome.chosen) - per_day(model, changed, 3)

    noise = 1e-9 * scenario.items_per_day * (1 + np.abs(outcome.costs).max())
    if "Even free" in sentence:
        assert hand_checks_save(0) <= noise
    elif "every item to a hand check" in sentence:
        assert hand_checks_save(0) == pytest.approx(0, abs=noise)
    else:
        price = amounts(sentence)[-1]
        assert hand_checks_save(0.94 * price) > -noise and hand_checks_save(1.06 * price) < noise


@given(seeds, st.integers(2, 7), st.sampled_from(list(RULES)))
def test_sentences_about_any_classes_agree_with_the_matrix(seed, size, rule):
    classes = tuple("ABCDEFG"[:size])
    table = ClassCosts(classes, prices={name: (seed >> place) % 4 for place, name in enumerate(classes[1:])})
    comparison = ClassComparison("own", models(seed, classes), Scenario(), Policy(rule), table)
    (given, headline, reason, _), best = said(comparison), comparison.best
    model = best.predictions
    ours, fixed = (
        per_451(model, best.costs, best.chosen),
        min(per_451(model, best.costs, each) for each in range(size)),
    )
    assert amounts(reason)[:2] == [near(ours), near(fixed)] and "Deploy" not in headline
    assert given.call not in PRAISE or (ours < fixed and len(model) >= 60)
    assert given.call is not Call.LOSES or fixed < ours + 0.011
    if model.sample_weights is None:
        answers, wrong = Answers(best), best.chosen != model.actual
        assert findings.right_answers(answers).startswith(
            f"Right on {np.sum(~wrong):,} of {len(model):,} photo"
        )
        if told := re.search(r"take (\w) for (\w) \(([\d,]+) ", findings.mistakes(answers)):
            pairs = [
                (classes[a], classes[b]) for a, b in zip(model.actual[wrong], best.chosen[wrong], strict=True)
            ]
            assert pairs.count(told.groups()[:2]) == int(told[3]) == max(map(pairs.count, set(pairs)))
        assert bool(told) == wrong.any()


def alone(model, scenario=None, checks=False):
    return Comparison("own", (model,), scenario or Scenario(), Policy(checks=checks))


def flawless(each, spoiled=None):
    actual = np.repeat(range(3), [each, each, spoiled or each])
    return sure(actual, actual)


def test_three_rows_are_too_few():
    _, headline, reason, safety = said(alone(flawless(1)))
    assert headline == "Too early to call: model needs more photos"
    assert "needs at least 87 more (29 fresh, 29 half-fresh, 29 spoiled)" in reason
    assert safety.startswith("Of 1 spoiled photo, none went on sale.")


def test_a_pilot_of_the_size_asked_for_ends_in_deploy_and_a_smaller_one_does_not():
    given, headline, _, safety = said(alone(flawless(30)))
    assert headline == "model costs least: try it in a pilot" and f"about {given.more} more spoiled" in safety
    assert said(alone(flawless(30, 30 + given.more)))[1] == "Deploy model"
    assert advise(alone(flawless(30, 30 + given.more * 9 // 10))).call is Call.PILOT


def test_the_photos_asked_for_settle_a_lead_that_stays_as_it_is():
    def tried(times):
        actual = np.tile(np.arange(90) % 3, times)
        return alone(sure(actual, np.where((np.arange(len(actual)) % 90 < 21) & (actual == 0), 2, actual)))

    given = advise(tried(1))
    enough = math.ceil(1 + given.more / 90)
    assert given.call is Call.UNPROVEN and advise(tried(enough // 2)).call is Call.UNPROVEN
    assert advise(tried(enough + 1)).call is Call.PILOT


def test_a_store_that_checked_only_the_doubts_is_not_told_that_the_model_loses():
    actual = np.arange(90) % 3
    doubts = sure(actual, [2] * 90, sample_weights=np.ones(90))
    assert advise(alone(doubts)).call is Call.LOSES
    _, headline, reason, _ = said(alone(replace(doubts, unseen_share=0.9)))
    assert headline == "Too early to call: model needs spot checks" and "leaves out 90% of" in reason
    assert alone(replace(doubts, unseen_share=0.9)).best.spoiled_on_sale.group_bound > 0.9


def test_the_produce_model_is_not_recommended_where_hand_checks_cost_less():
    comparison = alone(*shipped_predictions("sources"), default_scenario(PRODUCE_FRESHNESS))
    _, headline, reason, _ = said(comparison)
    assert comparison.best.mcc > 451 * comparison.scenario.check_cost
    assert headline == "No model pays on these photos: hand-check everything instead"
    assert "With hand checks on" in reason


def test_free_hand_checks_beat_a_model_whose_mistakes_cost_under_a_cent_an_item():
    actual = np.arange(3000) % 3
    outcome = Outcome(sure(actual, [1, *actual[1:]]), Scenario(), Policy())
    assert findings.business_case(outcome).endswith("wins when a check costs less than $0.0016.")
