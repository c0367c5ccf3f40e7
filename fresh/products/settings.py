"""The store's settings as people type them."""

from typing import Any

from fresh.errors import FreshError
from fresh.store.markdowns import read_markdowns, write_markdowns
from fresh.store.settings import Settings
from fresh.tables.columns import read_number

_ANSWERS = {"yes": True, "no": False}


def read_setting(name: str, text: str) -> Any:
    """An empty text gives the default."""
    if not (text := text.strip()):
        return getattr(Settings(), name)
    match name:
        case "markdowns":
            return read_markdowns(text)
        case "spot_check_share":
            return (read_number(text.removesuffix("%"), "The share to spot-check") or 0) / 100
        case "keep_photos" | "kiosk_teaches":
            if text.lower() not in _ANSWERS:
                raise FreshError(f"Answer yes or no, not {text[:40]!r}.")
            return _ANSWERS[text.lower()]
        case "date_order" | "country":
            return text.upper()
    return text


def write_settings(settings: Settings) -> dict[str, str]:
    """What `read_setting` reads back."""
    plain = {
        name: ("no", "yes")[value] if isinstance(value, bool) else str(value or "")
        for name, value in vars(settings).items()
    }
    share = f"{100 * settings.spot_check_share:.4g}%"
    return plain | {"markdowns": write_markdowns(settings.markdowns), "spot_check_share": share}
