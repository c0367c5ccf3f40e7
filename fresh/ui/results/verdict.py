"""How often the model is right, and what its mistakes cost, by the rule of the matrix below."""

import math

import streamlit as st

from fresh.evaluation.mistakes import Answers
from fresh.evaluation.outcome import ClassOutcome, Outcome
from fresh.reports import findings
from fresh.reports.class_tables import top_counts
from fresh.reports.glossary import MCC, MCC_HELP, PER_DAY
from fresh.ui.text import escape


def show_verdict(answers: Answers) -> None:
    scores, outcome, money = answers.scores, answers.outcome, answers.outcome.scenario.money
    shares = {
        "Accuracy": (scores.accuracy, "How often its answer is the actual class."),
        "Precision": (scores.precision, "Of the photos given a class, the share that are of it, on average."),
        "Recall": (scores.recall, "Of the photos of a class, the share found, on average."),
    } | {
        f"Top {count}": (answers.predictions.top_share(count), f"It is among the {count} likeliest.")
        for count in top_counts(answers.predictions)
    }
    with st.container(border=True, key="verdict"):
        st.subheader(findings.right_answers(answers), anchor=False)
        sentences = [findings.mistakes(answers)]
        if isinstance(outcome, Outcome) and not outcome.predictions.labels_only:
            sentences.append(findings.in_a_store(outcome))
        st.markdown(escape(" ".join(sentences)))
        with st.container(horizontal=True):
            st.metric(MCC, escape(money(outcome.mcc)), help=f"{MCC_HELP} The Costs page sets the cost table.")
            for title, (share, help) in shares.items():
                st.metric(title, f"{share:.1%}", help=help)
        notes = [f"The cost is {PER_DAY}."]
        if isinstance(outcome, ClassOutcome):
            notes.append(findings.cost_basis(outcome))
        (low, high), (least, most) = outcome.mcc_interval, answers.accuracy_interval
        if not math.isnan(low) and most > least:
            notes.append(
                f"The true cost could be {money(low)} to {money(high)}, "
                f"and the true accuracy {least:.1%} to {most:.1%} (95% intervals)."
            )
            if outcome.sample is None:
                notes.append("These do not allow for a kind of mistake that no photo here shows.")
        st.caption(escape(" ".join(notes)))
