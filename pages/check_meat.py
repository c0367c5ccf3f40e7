import streamlit as st

st.title("check_meat")
