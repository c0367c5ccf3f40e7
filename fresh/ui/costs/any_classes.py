"""The Costs page for the scale and for the visitor's own classes: a cost table beside a confusion matrix."""

import streamlit as st

from fresh.evaluation.advice import advise
from fresh.evaluation.comparison import ClassComparison
from fresh.evaluation.mistakes import Answers
from fresh.evaluation.model_predictions import ModelPredictions, line_up, shipped_predictions
from fresh.evaluation.outcome import Policy
from fresh.evaluation.pricing import default_rule
from fresh.predictions import EVALUATION_SETS, OWN_SET, SHOP_SET
from fresh.reports import class_tables, confusion_figure
from fresh.reports.charts import MAX_LABELLED_CLASSES
from fresh.reports.glossary import RULE_HELP, counted, rule_titles
from fresh.ui.charts import show_chart
from fresh.ui.costs.class_table import class_costs, edit_class_costs
from fresh.ui.costs.controls import choose_outcome
from fresh.ui.costs.own_model import own_predictions, show_own_model
from fresh.ui.costs.places import OWN
from fresh.ui.costs.ranking import show_ranking
from fresh.ui.costs.verdict import show_verdict
from fresh.ui.linked import linked_choice, write_link
from fresh.ui.scenario import scenario_for
from fresh.ui.tables import csv_button, show_table
from fresh.ui.text import escape


def show_any_classes(place: str) -> None:
    write_link(dict.fromkeys(["set", "checks", "partial"]))
    if place != OWN:
        return _show(line_up(shipped_predictions(SHOP_SET)), SHOP_SET)
    own = own_predictions(OWN)
    title = "Your predictions"
    if own:
        title = f"{own.title}: {counted(len(own), 'photo')} of {len(own.classes):,} classes"
    with st.expander(escape(title), expanded=not own, icon=":material/upload_file:"):
        show_own_model(OWN)
    return _show((own,), OWN_SET) if own else None


def _show(compared: tuple[ModelPredictions, ...], set_name: str) -> None:
    first = compared[0]
    rules = {
        rule: title
        for rule, title in rule_titles(first).items()
        if not first.labels_only or rule == default_rule(first)
    }
    scenario = scenario_for(first.subject)
    verdict, settings = st.columns(2, gap="medium")
    table = settings.container(border=True)
    with verdict:
        card = st.container()
        rule = linked_choice(
            "Decision rule", rules, default_rule(first), "rule", RULE_HELP, f"rule_{set_name}"
        )
        if set_name == SHOP_SET:
            st.caption(EVALUATION_SETS[set_name])
    comparison = ClassComparison(set_name, compared, scenario, Policy(rule), class_costs(first))
    advice = advise(comparison)
    with card:
        show_verdict(comparison, advice)
    with table:
        edit_class_costs(comparison.best)

    left, right = st.columns(2, gap="medium")
    if comparison.gaps:
        with right:
            show_ranking(comparison, advice)
    with left:
        answers = Answers(choose_outcome(comparison, "class_model"))
        if many := len(first.classes) > MAX_LABELLED_CLASSES:
            show_table(class_tables.costliest(answers))
    with st.container() if many else left:
        st.markdown("**Confusion matrix**")
        show_chart(confusion_figure.priced(answers), "The confusion matrix, with what each cell costs.")
        csv_button(class_tables.confusion_counts(answers), "confusion")
