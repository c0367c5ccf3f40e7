"""Making, listing and revoking the keys of devices."""

from functools import partial
from urllib.parse import urljoin

import streamlit as st

from fresh.access import KEY_ROLES, Role, make_key
from fresh.errors import FreshError
from fresh.store.keys import delete_key, lasting_keys
from fresh.ui.access import trusted
from fresh.ui.deletion import offer_deletion
from fresh.ui.text import escape

_SHOWN = "new_key"  # In the tab's own state, so that a reload forgets it.


def show_keys() -> None:
    if not trusted():
        return
    st.markdown("A scale, handheld or till cannot sign in, so it uses a key. Give each device its own.")
    if _SHOWN in st.session_state:
        _show_once(*st.session_state[_SHOWN])
    else:
        _offer_new()
    for key in lasting_keys():
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.markdown(f"**{escape(key.name)}** · {key.role} · made {key.made[:10]}", width="stretch")
            offer_deletion(
                "Revoke", f"revoke-{key.hash[:12]}", f"the key {key.name}", partial(delete_key, key.hash)
            )


def _offer_new() -> None:
    with st.form("make_key", border=False):
        name = st.text_input("Which device is it for?", placeholder="Scale 1", width=360)
        role = st.radio(
            "What may it do?", KEY_ROLES, format_func=str.capitalize, captions=[*KEY_ROLES.values()]
        )
        if st.form_submit_button("Make a key", icon=":material/key:"):
            try:
                st.session_state[_SHOWN] = name, role, make_key(name, role)
            except FreshError as error:
                st.error(escape(str(error)), icon=":material/error:")
            else:
                st.rerun()


def _show_once(name: str, role: Role, secret: str) -> None:
    with st.container(border=True):
        st.markdown(f"**Copy the key for {escape(name.strip())} now.** It cannot be shown again.")
        st.code(secret, None, wrap_lines=True)
        if role is Role.DEVICE:
            st.markdown("To run a scale as a kiosk, open this link on its screen:")
            st.code(urljoin(st.context.url or "", f"kiosk#key={secret}"), None, wrap_lines=True)
        st.button("I have copied it", type="primary", on_click=st.session_state.pop, args=(_SHOWN, None))
