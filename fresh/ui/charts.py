"""A chart on a page."""

import plotly.graph_objects as go
import streamlit as st

from fresh.reports.charts import CONFIG


def show_chart(chart: go.Figure, alt: str) -> None:
    st.plotly_chart(chart, config=CONFIG, alt=alt)
