"""Entry point."""

import streamlit as st
from starlette.middleware import Middleware

from fresh.api.mounting import DEVICE_ROUTES
from fresh.paths import assets_dir
from fresh.ui.launch import launch
from fresh.ui.navigation import current_page
from fresh.ui.running import run_page
from fresh.ui.sign_in import SIGN_IN_ROUTES, launch_link
from fresh.ui.upload.route import UPLOAD_ROUTE
from fresh.ui.visit import VisitCookie


def main() -> None:
    st.set_page_config(page_title="Fresh", page_icon=str(assets_dir() / "icon.svg"), layout="wide")
    st.logo(str(assets_dir() / "logo.svg"), size="large")
    run_page(current_page())


# A function, not a script: otherwise a cold server runs a deep-linked page without this file.
app = st.App(
    main,
    lifespan=launch,
    routes=[*SIGN_IN_ROUTES, UPLOAD_ROUTE, *DEVICE_ROUTES],
    middleware=[Middleware(VisitCookie), Middleware(launch_link)],
)
