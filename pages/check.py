"""What should be done with this food?"""

from functools import partial

import streamlit as st

from fresh.cards import DEFAULT_MODEL
from fresh.subjects import Task
from fresh.ui.access import offered_cards
from fresh.ui.checks import checked
from fresh.ui.explain.overlays import show_why
from fresh.ui.feedback import ask_for_grade, offer_way_out, show_saving
from fresh.ui.food import offer_reference, show_food
from fresh.ui.items.view import number_of, show_instruction, show_items, tapped
from fresh.ui.label import show_labels, with_labels
from fresh.ui.model_picker import model_in_use, pick_model
from fresh.ui.picker import pick_photo
from fresh.ui.scenario import current_scenarios
from fresh.ui.state import answers_about
from fresh.ui.verdict import picture_caption, pieces_picture, show_picture, show_rot, show_verdict

st.title("Check food", anchor=False)
scenarios, model = current_scenarios(), model_in_use(Task.GRADE)
photo, results = pick_photo(Task.GRADE)
answers = answers_about(photo, Task.GRADE)
headline, columns = results.container(), results.container()
st.caption(
    ":material/info: Fresh grades fruit, vegetables and pork, and other red meat against fresh photos. "
    "A photo cannot prove food safe: use-by dates come first."
)
with st.expander("Choose the model yourself", model.name != DEFAULT_MODEL, icon=":material/tune:", width=360):
    pick_model(offered_cards(Task.GRADE), model)

with headline:
    result = checked(photo, model, scenarios, answers)
    if result.several:
        show_instruction(result, answers)
item = tapped(result, answers)
alone = result.only(item)
if result.several:
    outline, verdict, why = columns.columns([1.5, 1.1, 1])
else:
    verdict, outline, why = columns.columns([1.15, 1, 1])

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
        show_rot(result)
        show_picture(with_labels(pieces_picture(result), result), picture_caption(result))
with verdict:
    ask_for_grade(result, item, answers)
if item.label:
    with why:
        show_why(alone)
        st.page_link("pages/explain.py", label="See the full explanation", icon=":material/search_insights:")
