import streamlit as st

st.title("Round", anchor=False)
