"""Many files at once: photos, a folder or a ZIP."""

from dataclasses import dataclass
from pathlib import PurePosixPath

import streamlit as st

from fresh.checking import Source
from fresh.data.folders import Files, files_in_zip
from fresh.photos.files import is_hidden, is_photo_name

MOST_MB = 1000  # A ZIP holds many photos. Each photo keeps its own limit.


@dataclass(frozen=True)
class Upload:
    key: tuple[str, ...]
    files: Files

    def photos(self) -> list[Source]:
        paths = {name: PurePosixPath(name) for name in self.files}
        return [
            (name, self.files[name])
            for name, path in paths.items()
            if is_photo_name(path) and not is_hidden(path)
        ]


def upload_photos(key: str) -> Upload:
    box = st.container()
    folder = st.toggle("Choose a whole folder", key=f"{key}_folder")
    uploaded = box.file_uploader(
        "Photos, or a ZIP of them",
        accept_multiple_files="directory" if folder else True,
        key=f"{key}_files_{folder}",
        max_upload_size=MOST_MB,
    )
    files = {}
    for number, file in enumerate(uploaded, start=1):
        inside = (
            files_in_zip(file, file.name)
            if file.name.lower().endswith(".zip")
            else {file.name: file.getvalue}
        )
        for name, read in inside.items():  # Phones call every photo image.jpg.
            path = PurePosixPath(name)
            files[str(path.with_name(f"{path.stem} ({number}){path.suffix}")) if name in files else name] = (
                read
            )
    return Upload(tuple(file.file_id for file in uploaded), files)
