"""What should be done with this food, and why?"""

from functools import partial

import streamlit as st

from fresh.cards import DEFAULT_MODEL
from fresh.subjects import Task
from fresh.ui.access import offered_cards
from fresh.ui.checks import checked
from fresh.ui.explain.closer import offer_closer_look
from fresh.ui.explain.origin import show_origin
from fresh.ui.explain.overlays import show_reasons
from fresh.ui.feedback import ask_for_grade, offer_way_out, show_saving
from fresh.ui.food import offer_reference, show_food
from fresh.ui.items.view import decided, number_of, show_instruction, show_items, tapped
from fresh.ui.label import show_labels, with_labels
from fresh.ui.layout import halves
from fresh.ui.model_picker import model_in_use, pick_model
from fresh.ui.picker import pick_photo
from fresh.ui.scenario import current_scenarios
from fresh.ui.state import answers_about
from fresh.ui.verdict import picture_caption, pieces_picture, show_picture, show_rot, show_verdict

st.title("Check", anchor=False)
scenarios, model = current_scenarios(), model_in_use(Task.GRADE)
photo, results = pick_photo(Task.GRADE)
answers = answers_about(photo, Task.GRADE)
headline = results.container()
with results:
    answer, reasons = halves()
with st.expander("Choose the model yourself", model.name != DEFAULT_MODEL, icon=":material/tune:"):
    pick_model(offered_cards(Task.GRADE), model)
st.caption(
    ":material/info: Fresh grades fruit, vegetables and pork, and other red meat against fresh photos. "
    "A photo cannot prove food safe: use-by dates come first."
)

with headline:
    show_origin(photo, model)
    result = checked(photo, model, scenarios, answers)
    if result.several:
        show_instruction(result, answers)
item = tapped(result, answers)
alone = result.only(decided(result, item, answers))
if result.several:
    outline, verdict = answer.columns([1.3, 1])
else:
    verdict, outline = answer.columns(2)

with verdict.container(border=True):
    food, labels = partial(show_food, result, item, answers), partial(show_labels, result, answers)
    show_verdict(alone, answers.labels, food, labels, number_of(result, item))
    offer_reference(result, answers)
    show_saving(result, answers)
    offer_way_out(alone)
with outline:
    if result.several:
        show_items(result, answers)
    else:
        show_picture(with_labels(pieces_picture(result), result), picture_caption(result))
    show_rot(alone)
with verdict:
    ask_for_grade(result, item, answers)
if item.label:
    with reasons:
        show_reasons(alone)
    with results:
        offer_closer_look(alone)
