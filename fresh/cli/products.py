"""`fresh products`."""

import argparse
import sys
from pathlib import Path

from fresh.errors import FreshError

_FIELDS = ("name", "code", "food", "price", "cost_price", "markdowns", "model")
_SETTINGS = {
    "date_order": "DMY, MDY or YMD",
    "time_zone": "such as Europe/Berlin",
    "currency": "a sign or a code",
    "markdowns": "such as '1 day 30%%, 0 days 50%%'",
    "country": "such as DE, for the layout of weight barcodes",
    "keep_photos": "yes or no: keep the photos of rounds",
    "spot_check_share": "such as 5%%: firm verdicts that are also checked by hand",
    "kiosk_teaches": "yes or no: taps on the kiosk may teach the scale",
}


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("products", help="the store's product list and its settings")
    parser.set_defaults(run=_list, words=[])
    actions = parser.add_subparsers(metavar="ACTION")

    listing = actions.add_parser("list", help="all products, or those found by words or a code")
    listing.add_argument("words", nargs="*", metavar="WORD")

    importing = actions.add_parser("import", help="add and update products from a CSV or XLSX file")
    importing.add_argument("file", type=Path, metavar="FILE")
    importing.add_argument(
        "--column", action="append", default=[], metavar="FIELD=TITLE", help=f"for {', '.join(_FIELDS)}"
    )
    importing.add_argument("--encoding", default="", help="such as cp1252 (default: worked out)")
    importing.add_argument(
        "--decimal", choices=[",", "."], default="", metavar="MARK", help="a comma or a point"
    )
    importing.add_argument("--delete-missing", action="store_true", help="delete the products that it lacks")
    importing.add_argument("--dry-run", action="store_true", help="say what would change")
    importing.set_defaults(run=_import)

    exporting = actions.add_parser("export", help="write the list as XLSX or CSV")
    exporting.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="default: CSV on standard output"
    )
    exporting.set_defaults(run=_export)

    setting = actions.add_parser("set", help="add a product, or change the one with this code")
    setting.add_argument("code", metavar="CODE")
    for field in _FIELDS[:1] + _FIELDS[2:]:
        setting.add_argument(f"--{field.replace('_', '-')}")
    setting.set_defaults(run=_set)

    deleting = actions.add_parser("delete", help="delete the product with this code")
    deleting.add_argument("code", metavar="CODE")
    deleting.set_defaults(run=_delete)

    settings = actions.add_parser("settings", help="show the store's settings, or change some")
    for name, hint in _SETTINGS.items():
        settings.add_argument(f"--{name.replace('_', '-')}", help=hint)
    settings.set_defaults(run=_settings)


def _list(arguments: argparse.Namespace) -> int:
    from fresh.products.listing import product_table
    from fresh.store.products import search_products

    found = search_products(" ".join(arguments.words), limit=None)
    print(product_table(found).to_text() if found else "No product was found.")
    return 0


def _import(arguments: argparse.Namespace) -> int:
    from fresh.products.importing import import_products, read_product_file
    from fresh.products.reading import FileFormat
    from fresh.tables.reading import MAX_BYTES

    columns = dict(pair.partition("=")[::2] for pair in arguments.column)
    if unknown := columns.keys() - set(_FIELDS):
        raise FreshError(f"{min(unknown)!r} is no field. Choose from: {', '.join(_FIELDS)}.")
    with arguments.file.open("rb") as source:
        data = source.read(MAX_BYTES + 1)
    form = FileFormat(columns, arguments.encoding, arguments.decimal)
    file = read_product_file(arguments.file.name, data, form)
    changes = import_products(file, arguments.dry_run, arguments.delete_missing)
    sources = ", ".join(f"{field} from {title!r}" for field, title in file.sources.items())
    print(f"Read {sources}.", *file.notes, sep="\n", file=sys.stderr)
    print(f"{'Would import' if arguments.dry_run else 'Imported'}: {changes.summary()}.")
    return 0


def _export(arguments: argparse.Namespace) -> int:
    from fresh.files import replacing
    from fresh.products.listing import export_products
    from fresh.store.products import search_products

    as_workbook = bool(arguments.file) and arguments.file.suffix.lower() == ".xlsx"
    data = export_products(search_products(limit=None), as_workbook)
    if arguments.file:
        with replacing(arguments.file) as draft:
            draft.write_bytes(data)
    else:
        sys.stdout.buffer.write(data)
    return 0


def _set(arguments: argparse.Namespace) -> int:
    from fresh.products.editing import save_typed
    from fresh.products.listing import product_table
    from fresh.products.text import read_code
    from fresh.store.products import find_product

    was = find_product(read_code(arguments.code))
    typed = {field: text for field in _FIELDS if (text := getattr(arguments, field)) is not None}
    if was:
        del typed["code"]
    print(product_table([save_typed(typed, was)]).to_text())
    return 0


def _delete(arguments: argparse.Namespace) -> int:
    from fresh.products.text import read_code
    from fresh.store.products import delete_product, find_product

    product = find_product(read_code(arguments.code))
    if product is None or product.id is None:
        raise FreshError(f"No product has the code {arguments.code}.")
    delete_product(product.id)
    print(f"Deleted {product.name}.")
    return 0


def _settings(arguments: argparse.Namespace) -> int:
    from fresh.products.settings import read_setting, write_settings
    from fresh.store.settings import load_settings, save_settings

    typed = {name: text for name in _SETTINGS if (text := getattr(arguments, name)) is not None}
    changes = {name: read_setting(name, text) for name, text in typed.items()}
    for name, text in write_settings(save_settings(**changes) if changes else load_settings()).items():
        print(f"{name.replace('_', '-'):<18}{text or 'not set'}")
    return 0
