"""`fresh case`: what a chain saves or loses in a year."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path

from fresh.catalogue.cards import cards
from fresh.cli.sales import add_mapping, add_pairs, refuse_to_overwrite
from fresh.errors import FreshError
from fresh.files import replacing


def register(commands: argparse._SubParsersAction) -> None:
    summary = "work out what a chain saves or loses in a year"
    parser = commands.add_parser("case", help=summary, description=summary.capitalize() + ".")
    parser.add_argument(
        "file", type=Path, nargs="?", metavar="CASE.json", help="a saved case (default: the example)"
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--products", type=Path, metavar="FILE", help="a CSV or XLSX table of products")
    source.add_argument("--store-products", action="store_true", help="take the store's product list")
    parser.add_argument(
        "--sales", type=Path, metavar="FILE", help="take prices and chances from a sales export"
    )
    add_mapping(parser)
    parser.add_argument("--client", metavar="NAME", help="for the summary")
    parser.add_argument("--currency", metavar="SIGN", help="a label; nothing is converted")
    parser.add_argument("--stores", metavar="N")
    add_pairs(parser, "--set", "NAME=VALUE", "any number of the chain, as wage=21 or displaced=40%%")
    parser.add_argument("--all-products", action="store_true", help="use Fresh also where it does not pay")
    parser.add_argument("--summary", type=Path, metavar="FILE.html", help="write the one-page summary")
    parser.add_argument("--workbook", type=Path, metavar="FILE.xlsx", help="write a workbook with formulas")
    parser.add_argument("--save", type=Path, metavar="CASE.json", help="write the case, for here or the app")
    parser.add_argument("--format", choices=("table", "json"), default="table", help="default: table")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.business import product_lists
    from fresh.business.editing import chain_with_settings
    from fresh.business.example import EXAMPLE
    from fresh.business.files import load_case, to_json
    from fresh.business.sales import by_product
    from fresh.business.sales_file import load_sales_file
    from fresh.business.year import Year
    from fresh.reports import case_summary, sales_report
    from fresh.reports.case_workbook import workbook

    documents = [arguments.summary, arguments.workbook]
    refuse_to_overwrite([arguments.products, arguments.sales], [*documents, arguments.save])
    refuse_to_overwrite([arguments.file], documents)
    if arguments.summary and arguments.summary.suffix.lower() not in (".html", ".htm"):
        raise FreshError("The summary is a web page, so end its name in .html. A browser prints it as a PDF.")
    known, notes = cards(), []
    case = load_case(arguments.file) if arguments.file else EXAMPLE
    if arguments.products or arguments.store_products:
        file = arguments.products
        imported = product_lists.load_products(file, known) if file else product_lists.from_store(known)
        case, notes = imported.into(case), list(imported.notes)
    if arguments.sales:
        sales = load_sales_file(arguments.sales).read(dict(arguments.column), dict(arguments.grade))
        imported = product_lists.with_sales(case, estimates := by_product(sales), sales.currency, known)
        case = imported.into(case)
        notes += [*imported.notes, *sales_report.notes(sales, estimates)]
    named = {key: text for key in ("client", "currency", "stores") if (text := getattr(arguments, key))}
    case = chain_with_settings(case, dict(arguments.set) | named)
    year = Year(replace(case, only_where_it_pays=False) if arguments.all_products else case, known)
    for path, content in (
        (arguments.summary, lambda: case_summary.one_page(year).encode()),
        (arguments.workbook, lambda: workbook(year)),
        (arguments.save, lambda: to_json(year.case)),
    ):
        if path:
            with replacing(path) as draft:
                draft.write_bytes(content())
    for note in notes:
        print(note, file=sys.stderr)
    as_json = arguments.format == "json"
    print(json.dumps(case_summary.as_json(year), allow_nan=False) if as_json else case_summary.as_text(year))
    return 0
