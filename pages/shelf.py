"""An address that users have bookmarked. It leads to the round."""

import streamlit as st

st.switch_page("pages/round.py", query_params=st.query_params.to_dict())
