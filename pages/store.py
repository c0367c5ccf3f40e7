import streamlit as st

st.title("Store", anchor=False)
