"""The rules of fresh/access.py for the visitor whose page is running, and the controls to sign in and out."""

import streamlit as st

from fresh.access import Right, Role, has_password, role_of, visible_cards
from fresh.cards import Card
from fresh.subjects import Task
from fresh.ui.sign_in import OLD_LINK, SECRET_HEADER, cookie_name

_SIGN_IN = """<form><label><span></span>
<input type="password" autocomplete="current-password" required></label>
<button class="primary">Sign in</button><p role="alert"></p></form>"""
_SIGN_OUT = """<form><button>Sign out</button><p role="alert"></p></form>"""
_CSS = """form, label { display: grid; gap: 0.4rem; font-size: 0.875rem }
input, button { font: inherit; font-size: 1rem; color: inherit; background: none; padding: 0.45rem 0.9rem;
    border: 1px solid var(--st-border-color); min-width: 0 }
input { background: var(--st-secondary-background-color); border-radius: var(--st-base-radius);
    margin-bottom: 0.5rem; outline-color: var(--st-primary-color) }
button { justify-self: start; border-radius: var(--st-button-radius); cursor: pointer }
button:disabled { opacity: 0.5 }
.primary { color: var(--st-background-color); background: var(--st-primary-color); border-color: transparent }
p { margin: 0; color: var(--st-red-text-color) }
p:empty { display: none }"""
# A page knows the cookies of the moment that it connected, so every tab loads again when they change.
_JS = """export default ({ parentElement, data }) => {
    const [form, label, input, button, alert] =
        ["form", "span", "input", "button", "p"].map(tag => parentElement.querySelector(tag));
    window.freshTabs ??= new BroadcastChannel("sign-in");
    window.freshTabs.onmessage = () => location.reload();
    if (label) label.textContent = data.label;
    form.onsubmit = async event => {
        event.preventDefault();
        button.disabled = true;
        alert.textContent = "";
        const secret = input?.value.replace(/^\\s*http.*[?]token=(\\S+)\\s*$/, "$1") ?? "";
        const headers = { [data.header]: encodeURIComponent(secret) };
        const answer = await fetch(data.route, { method: "POST", headers }).catch(() => null);
        if (answer?.ok) {
            window.freshTabs.postMessage(data.route);
            return location.reload();
        }
        alert.textContent = answer?.status < 500 ? await answer.text() : "Fresh did not answer. Try again.";
        button.disabled = false;
        input?.select();
    };
}"""


def secret() -> str:
    return str(st.context.cookies.get(cookie_name(), ""))  # AppTest has a mock here.


def role() -> Role:
    return role_of(secret())


def trusted() -> bool:
    return role().may(Right.MANAGE)


def may_read() -> bool:
    """Only for what the page's own run reads: a thread or a download would see the real store."""
    return role().may(Right.READ)


def in_demo() -> bool:
    return role() is Role.DEMO


def how_to_get_in() -> str:
    """What someone who is not trusted must do, as the start of a sentence."""
    return "Leave the demo" if in_demo() else "Sign in"


def may_use_taught() -> bool:
    return role().may(Right.USE_TAUGHT)


def offered_cards(task: Task | None = None) -> list[Card]:
    return visible_cards(role(), task)


def require_trust() -> None:
    """Stops the page for a visitor who must sign in first. A dialog runs alone, so it must ask too."""
    if trusted():
        return
    with st.container(border=True, width=520):
        st.subheader("Sign in to see stored data", anchor=False)
        _ask_for_secret("page")
        st.page_link("pages/check.py", label="Try a photo without signing in", icon=":material/photo_camera:")
    st.stop()


def show_sign_in() -> None:
    """On every page, in the sidebar."""
    if in_demo():
        return
    signed_in = trusted()
    with st.sidebar:
        if st.query_params.pop(OLD_LINK, None) and not signed_in:
            st.toast(
                "That link no longer signs you in. Use the one that Fresh printed when it last started.",
                icon=":material/lock:",
                duration="infinite",
            )
        if signed_in:
            _form("sign-out", _SIGN_OUT, "sidebar")
        else:
            with st.popover("Sign in", icon=":material/login:"):
                _ask_for_secret("sidebar")


def _ask_for_secret(place: str) -> None:
    if not has_password():
        st.markdown(
            "Open the link that Fresh printed when it started, or paste it here. "
            "Whoever runs the app can also set a password for everyone."
        )
    _form("sign-in", _SIGN_IN, place, "Password" if has_password() else "Link or token")


def _form(route: str, html: str, place: str, label: str = "") -> None:
    form = st.components.v2.component(route.replace("-", "_"), html=html, css=_CSS, js=_JS)
    form(key=f"{route}-{place}", data={"route": route, "header": SECRET_HEADER, "label": label})
