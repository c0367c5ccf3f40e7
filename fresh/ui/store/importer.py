"""Importing a product list: first what it would change, then the change."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from fresh.errors import FreshError
from fresh.products.importing import import_products, read_product_file
from fresh.products.listing import product_table
from fresh.products.reading import FileFormat, ProductFile, column_titles
from fresh.store.products import FIELDS
from fresh.tables.reading import MAX_BYTES
from fresh.ui.changes import showing
from fresh.ui.store.editor import Desk
from fresh.ui.tables import show_table
from fresh.ui.text import escape
from fresh.ui.upload.box import Look, upload_box
from fresh.ui.upload.inbox import Batch, Inbox, Inboxes, Limits
from fresh.ui.visit import visit

BOX = "product-list"
PREVIEWED = 5
ENCODINGS = {
    "": "Automatic",
    "utf-8-sig": "UTF-8",
    "cp1252": "Windows, Western Europe",
    "cp1250": "Windows, Central Europe",
    "cp1257": "Windows, Baltic",
    "cp1251": "Windows, Cyrillic",
    "cp1254": "Windows, Turkish",
    "cp850": "DOS, Western Europe",
    "mac_roman": "Old Mac",
}
DECIMAL_MARKS = {"": "Automatic", ",": "Comma, as in 12,50", ".": "Point, as in 12.50"}


@dataclass
class _Reading:
    """Of the visitor's file. It is read again only when they say something new about it."""

    batch_id: str = ""
    form: FileFormat = field(default_factory=FileFormat)
    result: tuple[FileFormat, list[str], ProductFile | str] | None = None

    def of(self, batch: Batch) -> tuple[list[str], ProductFile | str]:
        """Its columns' titles, and its products or what is wrong."""
        if self.batch_id != batch.id:
            self.batch_id, self.form, self.result = batch.id, FileFormat(), None
        if not self.result or self.result[0] != self.form:
            (file,), form, titles = batch.files, self.form, []
            try:
                titles = column_titles(file.data, form)
                self.result = form, titles, read_product_file(file.name, file.data, form)
            except FreshError as error:
                self.result = form, titles, str(error)
        return self.result[1:]

    def say(self, **told: Any) -> None:
        self.form = replace(self.form, **told)


def ask_for_file() -> None:
    size = f"{MAX_BYTES // 10**6} MB"
    hint = "CSV or XLSX, with columns such as name, barcode and price"
    upload_box(BOX, Limits(MAX_BYTES, size), Look("Product list", hint, ("csv", "xlsx", "txt", "tsv")))


def is_importing() -> bool:
    return bool(_inbox().batch.files)


def show_import(state: Desk) -> None:
    inbox, reading = _inbox(), visit().of(_Reading)
    batch = inbox.batch
    with st.container(border=True):
        st.subheader(escape(f"Import {batch.files[0].name}"), anchor=False)
        with st.spinner("Reading the file"):
            titles, file = reading.of(batch)
        delete_missing = False
        try:
            delete_missing = isinstance(file, ProductFile) and _preview(file, batch)
        except FreshError as error:
            file = str(error)
        if isinstance(file, str):
            st.error(escape(f"{file} Nothing was changed."), icon=":material/error:")
        with st.container(horizontal=True):
            go = isinstance(file, ProductFile) and st.button("Import these products", type="primary")
            st.button("Cancel", on_click=inbox.clear, args=(batch,))
        if isinstance(file, ProductFile) and go:
            state.close(f"Imported: {import_products(file, delete_missing=delete_missing).summary()}.")
            inbox.clear(batch)
            visit().of(_Reading).result = None
            st.rerun()
        elif isinstance(file, ProductFile):
            show_table(product_table(list(file.products)[:PREVIEWED]), titled=False)
        with st.expander("Columns, letters and decimals", expanded=isinstance(file, str) and bool(titles)):
            _ask_format(reading, titles, file.sources if isinstance(file, ProductFile) else None)


def _preview(file: ProductFile, batch: Batch) -> bool:
    """Whether the products that the file lacks are to go."""
    with st.spinner("Comparing it with the list"):
        changes = import_products(file, dry_run=True)
    with st.container(horizontal=True):
        st.metric("New", f"{len(changes.added):,}")
        st.metric("Changed", f"{len(changes.changed):,}")
        st.metric("Unchanged", f"{changes.unchanged:,}")
    st.caption("Where the file leaves a cell empty, a product keeps what it has.")
    for note in file.notes:
        st.info(escape(note), icon=":material/info:")
    if not (count := len(changes.missing)):
        return False
    label = f"Delete the products that are not in the file ({count:,}, such as {changes.missing[0].name})"
    return st.checkbox(escape(label), key=f"delete-missing-{batch.id}-{count}")


def _ask_format(reading: _Reading, titles: list[str], sources: dict[str, str] | None) -> None:
    """`sources` is None for a file that could not be read."""
    form, worked_out = reading.form, "\0"

    def select(label: str, name: str, value: str, options: dict[str, str], take: Any) -> None:
        key = f"import-{reading.batch_id}-{name}"
        st.selectbox(
            label,
            options,
            format_func=options.__getitem__,
            width=210,
            **showing(key, value, take, [*options]),
        )

    def choose_column(name: str, title: str) -> None:
        columns = {
            each: was
            for each, was in reading.form.columns.items()
            if each != name and (was != title or not was)
        }
        reading.say(columns=columns | ({} if title == worked_out else {name: title}))

    with st.container(horizontal=True):
        for name, label in FIELDS.items():
            found = (
                "Automatic"
                if sources is None or name in form.columns
                else f"Found: {sources.get(name, 'none')}"
            )
            options = {worked_out: found, "": "Leave out"} | {title: title for title in titles}
            value = form.columns.get(name, worked_out)
            select(
                label[0].upper() + label[1:],
                name,
                value if value in options else worked_out,
                options,
                partial(choose_column, name),
            )
        select("Letters", "encoding", form.encoding, ENCODINGS, lambda value: reading.say(encoding=value))
        select(
            "Decimal mark",
            "mark",
            form.decimal_mark,
            DECIMAL_MARKS,
            lambda value: reading.say(decimal_mark=value),
        )


def _inbox() -> Inbox:
    return visit().of(Inboxes)[BOX]
