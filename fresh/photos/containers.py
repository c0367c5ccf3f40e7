"""The files in a folder, a ZIP or an upload, each with what reads it. Nothing is ever unpacked to disk.

What cannot be listed or read is there too, with a reader that raises the reason, so nothing goes missing.
"""

import io
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NoReturn

from fresh.errors import FreshError
from fresh.photos.intake import MAX_BYTES, PhotoError, out_of_memory, read_file

MAX_FILES = 100_000
MAX_UNPACKED_BYTES = 50 * 2**30

Reader = Callable[[], bytes]
Files = Mapping[str, Reader]  # By path, with forward slashes.


@dataclass(frozen=True)
class _Stored:
    """A reader that can also stop early."""

    read: Callable[[int], bytes]

    def __call__(self) -> bytes:
        return self.read(MAX_BYTES + 1)


def first_bytes(read: Reader, size: int) -> bytes:
    return read.read(size) if isinstance(read, _Stored) else read()[:size]


def unreadable(reason: str) -> Reader:
    def read() -> NoReturn:
        raise PhotoError(reason)

    return read


def is_hidden(name: str) -> bool:
    """Of one file or folder."""
    return name.startswith(".") or name == "__MACOSX"


def is_zip_name(name: str) -> bool:
    return name.lower().endswith(".zip")


def files_at(path: Path) -> Files:
    if path.is_file():
        return files_in_zip(path, str(path))
    if not path.is_dir():
        raise FreshError(f"There is no folder or ZIP at {path}.")
    found = dict(_walk(path))
    return {file.relative_to(path).as_posix(): found[file] for file in sorted(found)}


def _walk(top: Path) -> Iterator[tuple[Path, Reader]]:
    """Each folder once, and under its own name where it has one: links are followed last."""
    waiting, searched = deque([top]), dict[Path, Path]()
    while waiting:
        path = waiting.popleft()
        try:
            if path.is_file() or not path.exists():
                yield path, _Stored(partial(read_file, path))
            elif not path.is_dir():  # Opening a pipe would wait for ever.
                yield path, unreadable(f"{path} is a pipe, socket or device, not a file.")
            elif path != top and is_hidden(path.name):
                yield path, unreadable(f"{path} is hidden.")
            elif (real := path.resolve()) in searched:
                yield path, unreadable(f"{path} is the same folder as {searched[real]}.")
            elif any(real in inner.resolve().parents for inner in (top, path.parent) if path != top):
                yield path, unreadable(f"{path} is a link back to a folder around it.")
            else:
                searched[real] = path
                for child in sorted(path.iterdir()):
                    (waiting.append if child.is_symlink() else waiting.appendleft)(child)
        except OSError as error:
            yield path, unreadable(f"{path} cannot be opened: {error.strerror}.")


def files_in_zip(source: Path | IO[bytes], name: str) -> Files:
    try:
        try:  # macOS writes UTF-8 names without saying so, and Windows writes its old code page.
            archive = zipfile.ZipFile(source, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(source)
    except (zipfile.BadZipFile, UnicodeDecodeError, NotImplementedError) as error:
        raise FreshError(f"{name} is not a readable ZIP file. Pack the folder again.") from error
    except OSError as error:
        raise FreshError(f"{name} cannot be opened: {error.strerror}.") from error
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    if len(entries) > MAX_FILES:
        raise FreshError(f"{name} holds over {MAX_FILES:,} files. Split it into smaller ZIPs.")
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise FreshError(f"{name} holds over {MAX_UNPACKED_BYTES >> 30} GB. Split it into smaller ZIPs.")

    def read(entry: zipfile.ZipInfo, size: int) -> bytes:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Others unpack unbounded.
            raise PhotoError(f"{entry.filename} is packed in an unusual way. Pack it as an ordinary ZIP.")
        try:
            with archive.open(entry) as file:
                return file.read(size)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError) as error:
            raise PhotoError(f"{entry.filename} cannot be unpacked: it is damaged or locked.") from error
        except MemoryError as error:
            raise out_of_memory(entry.filename) from error

    return _numbered((entry.filename.replace("\\", "/"), _Stored(partial(read, entry))) for entry in entries)


def files_in_uploads(uploads: Iterable[tuple[str, bytes]]) -> Files:
    """From names and contents. A ZIP gives the files in it, and a bad one hides none of the others."""
    files: list[tuple[str, Reader]] = []
    for name, data in uploads:
        try:
            inside = (
                files_in_zip(io.BytesIO(data), name) if is_zip_name(name) else {name: partial(bytes, data)}
            )
        except FreshError as error:
            inside = {name: unreadable(str(error))}
        files += inside.items()
    return _numbered(files)


def _numbered(files: Iterable[tuple[str, Reader]]) -> Files:
    """Phones call every photo image.jpg, and a ZIP can hold one name twice."""
    found: dict[str, Reader] = {}
    for number, (name, read) in enumerate(files, start=1):
        while name in found:
            suffix = PurePosixPath(name).suffix
            name = f"{name.removesuffix(suffix)} ({number}){suffix}"
        found[name] = read
    return found
