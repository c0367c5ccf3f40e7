"""Who may do what. A role comes from a secret that its holder shows, never from an address or a header."""

import hashlib
import hmac
import os
import secrets
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from enum import Enum, StrEnum, auto

from fresh.cards import Card, built_in_cards
from fresh.catalogue.cards import cards
from fresh.errors import FreshError
from fresh.names import name_key
from fresh.paths import stand_in
from fresh.store.database import StoreError
from fresh.store.keys import Key, delete_key, find_key, lasting_keys, save_key
from fresh.store.rounds import Round
from fresh.store.settings import load_settings
from fresh.subjects import Task

SIGN_IN_LASTS = timedelta(days=30)
SHORTEST_TOKEN = 20
GUESS_SECONDS = 1.0
WAITING_GUESSES = 5
LONGEST_KEY_NAME = 60
_KEY_PREFIX = "fresh_"


class Right(Enum):
    CHECK = auto()  # Photos and scenarios, with the models that come with Fresh.
    USE_TAUGHT = auto()
    CONFIRM = auto()  # Save a check, or keep a photo.
    READ = auto()  # See the products, and what rounds and checks have found.
    MANAGE = auto()  # Export and change what is stored, teach, and delete.


class Role(StrEnum):
    VISITOR = auto()
    DEVICE = auto()
    STAFF = auto()
    DEMO = auto()  # Anybody, staff too, while their page shows a demo store.

    def may(self, right: Right) -> bool:
        return right in _RIGHTS[self]


_RIGHTS = {
    Role.VISITOR: {Right.CHECK},
    Role.DEVICE: {Right.CHECK, Right.USE_TAUGHT, Right.CONFIRM},
    Role.STAFF: set(Right),
    # Other rights start threads and downloads, which would see the real store and not its stand-in.
    Role.DEMO: {Right.CHECK, Right.READ},
}
KEY_ROLES = {
    Role.DEVICE: "Checks photos and confirms answers. It cannot read stored photos, or delete anything.",
    Role.STAFF: "Also changes products, and reads and exports past rounds.",
}


class SignInError(FreshError):
    """The password or token is wrong."""


class TooManyGuessesError(SignInError):
    """This guess was not looked at."""


_random_token = secrets.token_urlsafe()
_single_use: set[str] = set()
_unsaved: dict[str, Key | None] = {}  # By hash: what began, or ended, while the store could not be written.
_guessing = threading.Lock()
_waiting = threading.Semaphore(WAITING_GUESSES)


def visible_cards(role: Role, task: Task | None = None) -> list[Card]:
    """Taught models are stored data too."""
    every = built_in_cards()
    with suppress(StoreError):  # Those need no store. A page that does need it says what is wrong.
        every = cards() if role.may(Right.USE_TAUGHT) else every
    return [card for card in every if task in (None, card.about.task)]


def right_to_round(found: Round) -> Right:
    """A handheld works on an open round, and on today's. Earlier ones are the store's records."""
    is_current = not found.finished or found.day == load_settings().today().isoformat()
    return Right.CONFIRM if is_current else Right.MANAGE


def role_of(secret: str | None) -> Role:
    """Of whoever shows this sign-in or key. It is looked up each time, so it ends everywhere at once."""
    if stand_in():
        return Role.DEMO
    key = _key_of(secret) if secret else None
    return Role(key.role) if key and (key.expires is None or _stamp() < key.expires) else Role.VISITOR


def has_password() -> bool:
    return bool(_password())


def launch_token() -> str | None:
    """New at each start unless FRESH_TOKEN fixes it. None with a password, to keep it out of logs."""
    if not (token := os.environ.get("FRESH_TOKEN")):
        return None if has_password() else _random_token
    if len(token) < SHORTEST_TOKEN:
        raise FreshError(f"FRESH_TOKEN needs at least {SHORTEST_TOKEN} random characters.")
    return token


def single_use_token() -> str:
    """For a link on a browser's command line, which other accounts on the machine can read."""
    _single_use.add(token := secrets.token_urlsafe())
    return token


def sign_in_by_token(token: str) -> str:
    """Returns the secret of a new sign-in. Tokens are too long to guess, so tries are not limited."""
    try:
        _single_use.remove(token)
    except KeyError:
        if not _matches(token, launch_token()):
            raise SignInError("That is not the token that Fresh printed when it last started.") from None
    return _new_sign_in()


def sign_in(given: str) -> str:
    """With the password or a token. One wrong password is answered a second, for all visitors together."""
    if not has_password() or _matches(given, launch_token()):
        return sign_in_by_token(given)
    if not _waiting.acquire(blocking=False):
        raise TooManyGuessesError("Too many people are trying passwords. Try again in a moment.")
    with _guessing:
        if not (right := _matches(given, _password())):
            time.sleep(GUESS_SECONDS)
    _waiting.release()
    if not right:
        raise SignInError("That is not the password.")
    return _new_sign_in()


def make_key(name: str, role: Role = Role.DEVICE) -> str:
    """A secret that lasts until it is revoked. It cannot be shown again."""
    name = " ".join(name.split())
    if not (name_key(name) and name.isprintable() and len(name) <= LONGEST_KEY_NAME):
        raise FreshError(f"Give the key a name of up to {LONGEST_KEY_NAME} characters, such as Scale 1.")
    secret = _KEY_PREFIX + secrets.token_hex()
    save_key(Key(_hashed(secret), name, role, _stamp(), None))
    return secret


def api_key(secret: str) -> Key | None:
    """Not a sign-in. A store that cannot be read raises, so that no device takes its key for revoked."""
    return find_key(_hashed(secret)) if secret.startswith(_KEY_PREFIX) else None


def revoke_key(name: str) -> None:
    if not (key := next((each for each in lasting_keys() if name_key(each.name) == name_key(name)), None)):
        raise FreshError(f"No key is named {name!r}.")
    delete_key(key.hash)


def revoke(secret: str) -> None:
    """Ends a sign-in or a key. If the store cannot be written, it still ends in this process."""
    if not (key := _key_of(secret)):
        return
    if _unsaved.pop(key.hash, None):
        return
    try:
        delete_key(key.hash)
    except FreshError, OSError:
        _unsaved[key.hash] = None


def _new_sign_in() -> str:
    secret = secrets.token_hex()
    key = Key(_hashed(secret), "sign-in", Role.STAFF, _stamp(), _stamp(SIGN_IN_LASTS))
    try:
        save_key(key)
    except FreshError, OSError:  # A full or read-only disk must not lock out the person who can mend it.
        _unsaved[key.hash] = key
    return secret


def _key_of(secret: str) -> Key | None:
    if (hashed := _hashed(secret)) in _unsaved:
        return _unsaved.get(hashed)
    with suppress(FreshError, OSError):  # Visitors need no store.
        return find_key(hashed)
    return None


def _hashed(secret: str) -> str:
    """A sign-in's hash depends on the password, so that a new password signs everyone out."""
    password = "" if secret.startswith(_KEY_PREFIX) else _password()
    return hmac.new(_bytes(password), _bytes(secret), hashlib.sha256).hexdigest()


def _matches(given: str, right: str | None) -> bool:
    return right is not None and hmac.compare_digest(_bytes(given), _bytes(right))


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _password() -> str:
    return os.environ.get("FRESH_PASSWORD", "")


def _stamp(ahead: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) + ahead).isoformat(timespec="seconds")
