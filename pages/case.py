import streamlit as st

st.title("Yearly case", anchor=False)
