"""How often the model is right, and what its mistakes cost, by the rule of the matrix below."""

import math

import streamlit as st

from fresh.evaluation.mistakes import Answers
from fresh.evaluation.outcome import ClassOutcome, Outcome
from fresh.reports import findings
from fresh.reports.class_tables import top_counts
from fresh.reports.glossary import MCC, MCC_HELP, PER_DAY
from fresh.ui.results.controls import Shown
from fresh.ui.text import escape


def show_verdict(shown: Shown) -> None:
    answers = shown.answers
    scores, outcome, money = answers.scores, answers.outcome, answers.outcome.scenario.money
    shares = {
        "Accuracy": (scores.accuracy, "How often its answer is the actual class."),
        "Precision": (scores.precision, "Of the photos given a class, the share that are of it, on average."),
        "Recall": (scores.recall, "Of the photos of a class, the share found, on average."),
    } | {
        f"Top {count}": (answers.predictions.top_share(count), f"It is among the {count} likeliest.")
        for count in top_counts(answers.predictions)
    }
    with st.container(border=True, key="verdict", gap="xsmall"):
        st.subheader(findings.right_answers(answers), anchor=False)
        with st.container(horizontal=True):
            st.metric(MCC, escape(money(outcome.mcc)), help=f"{MCC_HELP} The Costs page sets the cost table.")
            for title, (share, help) in shares.items():
                st.metric(title, f"{share:.1%}", help=help)
        st.markdown(escape(findings.mistakes(answers)))
        st.caption(escape(f"{shown.about_photos} The cost is {PER_DAY}."))


def show_method(answers: Answers) -> None:
    """How far the figures at the top can be taken."""
    outcome, money = answers.outcome, answers.outcome.scenario.money
    notes = []
    if isinstance(outcome, ClassOutcome):
        notes.append(findings.cost_basis(outcome))
    elif isinstance(outcome, Outcome) and not outcome.predictions.labels_only:
        if outcome.policy.rule == "most-likely":
            notes.append(findings.by_lowest_cost(outcome))
        notes.append(findings.in_a_store(outcome))
    (low, high), (least, most) = outcome.mcc_interval, answers.accuracy_interval
    if not math.isnan(low) and most > least:
        notes.append(
            f"With 95% confidence, the true cost is {money(low)} to {money(high)}, "
            f"and the true accuracy {least:.1%} to {most:.1%}."
        )
        if outcome.sample is None:
            notes.append("That does not allow for a kind of mistake that no photo here shows.")
    st.markdown(escape(" ".join(notes)))
