"""Streamlit components and Plotly figures that pages share."""
