"""Sign-ins and devices' keys. Only a hash of each is stored, so a copy of the store lets nobody in."""

from dataclasses import astuple, dataclass

from fresh.store.database import query, transaction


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
        store.execute(
            "INSERT INTO keys (hash, name, role, made, expires) VALUES (?, ?, ?, ?, ?)", astuple(key)
        )


def find_key(hashed: str) -> Key | None:
    rows = query("SELECT hash, name, role, made, expires FROM keys WHERE hash = ?", hashed)
    return Key(*rows[0]) if rows else None


def delete_key(hashed: str) -> None:
    with transaction() as store:
        store.execute("DELETE FROM keys WHERE hash = ?", [hashed])
