"""The steps of the tour."""

from dataclasses import dataclass, field, replace

import streamlit as st

from fresh.catalogue.cards import card
from fresh.costs.scenario import Scenario
from fresh.data.examples import example
from fresh.evaluation.model_predictions import DEFAULT_SET, model_predictions
from fresh.evaluation.outcome import Outcome, Policy
from fresh.evaluation.study import published
from fresh.grades import SPOILED
from fresh.photos.intake import read_photo
from fresh.reports.glossary import MCC_HELP
from fresh.subjects import MEAT, PRODUCE, Subject
from fresh.ui.changes import showing
from fresh.ui.checks import checked
from fresh.ui.explain.overlays import Display, explained, show_overlays
from fresh.ui.scale import show_screen
from fresh.ui.scenario import current_scenario, set_scenario
from fresh.ui.state import Answers
from fresh.ui.text import escape
from fresh.ui.verdict import pieces_picture, show_picture, show_verdict
from fresh.ui.visit import visit
from fresh.verdicts import Check

INCIDENT_COSTS = (100.0, 1_000.0, 10_000.0, 100_000.0, 1_000_000.0)


@dataclass
class Tour:
    step: int = 0
    answers: Answers = field(default_factory=lambda: Answers(store=False))

    def go_to(self, step: int) -> None:
        self.step = step
        self.answers.labels.clear()


def _checked(title: str, subject: Subject = MEAT) -> Check:
    chosen = example(title)
    return checked(read_photo(chosen.data, chosen.name), card(subject.default_model), current_scenario())


def _verdict(title: str) -> None:
    result = _checked(title)
    verdict, picture, _ = st.columns([1.2, 1, 0.5], gap="medium")
    with verdict.container(border=True):
        show_verdict(result, {})
    with picture:
        show_picture(pieces_picture(result), result.photo.name)


def _action() -> None:
    titles = ["Fresh", "Half-fresh", "Spoiled"]
    _verdict(st.pills("Example", titles, default=titles[0], required=True, label_visibility="collapsed"))


def _why() -> None:
    result = _checked("Spoiled")
    view = explained(result, Display(result.worst.leaning), draft_columns=3)
    st.subheader(escape(view.summary.sentence), anchor=False)
    show_overlays(view)


def _accuracy_against_cost() -> None:
    scenario = Scenario()
    models = sorted((each for each in published() if each.confusion), key=lambda each: -each.accuracy)
    for column, model in zip(st.columns(len(models), border=True), models, strict=True):
        assert model.confusion
        column.subheader(escape(model.title), anchor=False)
        figures = column.container(horizontal=True)
        figures.metric("Right", f"{model.accuracy:.1%}")
        figures.metric("Spoiled put on sale", sum(model.confusion[SPOILED][:SPOILED]))
        figures.metric("A day's mistakes", escape(scenario.money(model.repriced(scenario))), help=MCC_HELP)
    st.caption(
        "From the confusion matrices of “Meat Freshness Prediction” (arXiv 2305.00986), at its own costs."
    )


def _money() -> None:
    scenario = current_scenario()
    st.select_slider(
        "What one customer made ill costs the store",
        sorted({*INCIDENT_COSTS, scenario.incident_cost}),
        format_func=scenario.short_money,
        **showing(
            "incident",
            scenario.incident_cost,
            lambda cost: set_scenario(replace(scenario, incident_cost=cost)),
        ),
    )
    ours = Outcome(model_predictions(card(MEAT.default_model), DEFAULT_SET), scenario, Policy())
    costs = {f"{each.title} (study)": each.repriced(scenario) for each in published() if each.confusion}
    costs[f"{ours.predictions.title}, on new-looking meat"] = ours.mcc
    for column, (title, cost) in zip(st.columns(len(costs), border=True), costs.items(), strict=True):
        column.metric(escape(title), escape(scenario.money(cost)), help=MCC_HELP)
    st.page_link("pages/costs.py", label="Change any assumption", icon=":material/payments:")


def _scale() -> None:
    screen, camera = st.columns([2.1, 1], gap="medium")
    with screen.container(border=True):
        result = _checked("Apples", PRODUCE)
        show_screen(result, visit().of(Tour).answers)
    with camera:
        show_picture(result.photo.pixels, result.photo.name)


STEPS = (
    (
        "A photo and its action",
        "Fresh finds the meat, grades it, and takes the safest action that pays.",
        _action,
    ),
    ("Why", "Two methods hide parts of the photo and watch the answer change.", _why),
    (
        "It knows what it doesn't know",
        "The meat model grades nothing but meat.",
        lambda: _verdict("Not meat"),
    ),
    (
        "The most accurate model is not always the cheapest",
        "One spoiled piece on sale costs more than many sound ones thrown away.",
        _accuracy_against_cost,
    ),
    ("Change an assumption", "Move the slider, and a day's mistakes are priced again.", _money),
    ("The scale", "The same care for produce: it offers a shortlist, and the customer taps.", _scale),
)
