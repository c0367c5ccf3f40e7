"""Keeps users' text, and prices, from being read as Markdown or maths."""

import re


def escape(text: str) -> str:
    # The word joiner stops the shortcodes and links that Streamlit finds after it has undone escapes.
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", re.sub(r"[:@](?!\s)|www(?=\.)", "\\g<0>\u2060", text))


def title_of(name: str) -> str:
    """A class as a label: Granny-Smith becomes Granny Smith, and half-fresh becomes Half-fresh."""
    return words_of(name[:1].upper() + name[1:])


def words_of(name: str) -> str:
    """A class within a sentence."""
    return re.sub(r"-(?=[A-Z])", " ", name)
