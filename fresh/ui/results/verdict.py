"""How often the model is right, and its commonest mistake."""

import streamlit as st

from fresh.costs.scenario import STUDY_DAY, Scenario
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.outcome import Outcome, Policy
from fresh.grades import GRADES
from fresh.reports import findings
from fresh.reports.glossary import MCC_HELP
from fresh.ui.text import escape


def show_verdict(predictions: ModelPredictions, scenario: Scenario) -> None:
    scores = predictions.scores
    with st.container(border=True, key="verdict"):
        st.subheader(f"Right on {scores.counts.trace():,} of {len(predictions):,} photos", anchor=False)
        st.markdown(escape(findings.mistakes(predictions)))
        with st.container(horizontal=True):
            st.metric(
                "Accuracy", f"{scores.accuracy:.1%}", help="How often the likeliest class is the actual one."
            )
            st.metric(
                "Precision",
                f"{scores.precision:.1%}",
                help="Of the photos given a class, the share that are of it. The mean over classes.",
            )
            st.metric(
                "Recall",
                f"{scores.recall:.1%}",
                help="Of the photos of a class, the share found. The mean over classes.",
            )
            for count in (3, 5) if len(predictions.classes) > 5 else ():
                st.metric(
                    f"Top {count}",
                    f"{predictions.top_share(count):.1%}",
                    help=f"It is among the {count} likeliest.",
                )
            if predictions.classes == GRADES:
                mcc = scenario.money(Outcome(predictions, scenario, Policy()).mcc)
                basis = "By the lowest-cost rule, without hand checks, under the scenario on the Costs page."
                st.metric(f"MCC per {STUDY_DAY} photos", escape(mcc), help=f"{MCC_HELP} {basis}")
