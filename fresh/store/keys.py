"""Sign-ins and devices' keys. Only a hash of each is stored, so a copy of the store lets nobody in."""

from dataclasses import astuple, dataclass

from fresh.errors import FreshError
from fresh.names import name_key
from fresh.store.database import query, transaction

_COLUMNS = "hash, name, role, made, expires"


@dataclass(frozen=True)
class Key:
    hash: str
    name: str
    role: str
    made: str  # ISO 8601 in UTC, which sorts as time does.
    expires: str | None


def save_key(key: Key) -> None:
    """Also clears away those that have expired."""
    with transaction() as store:
        store.execute("DELETE FROM keys WHERE expires <= ?", [key.made])
        names = [name_key(name) for (name,) in store.execute("SELECT name FROM keys WHERE expires IS NULL")]
        if key.expires is None and name_key(key.name) in names:
            raise FreshError(f"A key named {key.name!r} exists. Choose another name, or revoke that key.")
        store.execute(f"INSERT INTO keys ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)", astuple(key))


def lasting_keys() -> list[Key]:
    """The keys that were made by name. Sign-ins expire."""
    return [Key(*row) for row in query(f"SELECT {_COLUMNS} FROM keys WHERE expires IS NULL ORDER BY name")]


def find_key(hashed: str) -> Key | None:
    rows = query(f"SELECT {_COLUMNS} FROM keys WHERE hash = ?", hashed)
    return Key(*rows[0]) if rows else None


def delete_key(hashed: str) -> None:
    with transaction() as store:
        store.execute("DELETE FROM keys WHERE hash = ?", [hashed])
