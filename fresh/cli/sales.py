"""`fresh sales`: prices and chances of purchase, from a sales export."""

import argparse
import json
from pathlib import Path

from fresh.costs.settings import checked_food
from fresh.errors import FreshError
from fresh.files import replacing
from fresh.names import name_key


def register(commands: argparse._SubParsersAction) -> None:
    summary = "measure prices and chances of purchase from a sales export"
    parser = commands.add_parser("sales", help=summary, description=summary.capitalize() + ".")
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="CSV or XLSX: date, product, grade, price, offered, sold"
    )
    parser.add_argument("--out", type=Path, metavar="SCENARIO.json", help="write a scenario for --scenario")
    parser.add_argument("--product", metavar="NAME", help="whose scenario to write (default: all together)")
    parser.add_argument(
        "--food", help="the only food that the scenario applies to: meat or produce-freshness"
    )
    add_mapping(parser)
    parser.add_argument("--format", choices=("table", "json"), default="table", help="default: table")
    parser.set_defaults(run=run)


def add_mapping(parser: argparse.ArgumentParser) -> None:
    add_pairs(parser, "--column", "NAME=TITLE", "a column of the sales under another title, as sold=Units")
    add_pairs(parser, "--grade", "WORD=GRADE", "what a word in their grade column means, as B=half-fresh")


def add_pairs(parser: argparse.ArgumentParser, flag: str, form: str, summary: str) -> None:
    def pair(text: str) -> tuple[str, str]:
        name, sign, value = text.partition("=")
        if not sign:
            raise argparse.ArgumentTypeError(f"write {form}, not {text!r}")
        return name.strip(), value.strip()

    parser.add_argument(flag, type=pair, action="append", default=[], metavar=form, help=summary)


def refuse_to_overwrite(inputs: list[Path | None], outputs: list[Path | None]) -> None:
    for path in filter(None, outputs):
        if path.exists() and any(path.samefile(each) for each in filter(None, inputs)):
            raise FreshError(f"{path} is also read. Write to another file.")


def run(arguments: argparse.Namespace) -> int:
    from fresh.business.sales import by_product, pooled
    from fresh.business.sales_file import load_sales_file
    from fresh.reports import sales_report as report
    from fresh.reports.case_findings import listed

    subject = checked_food(arguments.food) if arguments.food else None
    refuse_to_overwrite([arguments.file], [arguments.out])
    sales = load_sales_file(arguments.file).read(dict(arguments.column), dict(arguments.grade))
    estimates = by_product(sales)
    if arguments.product:
        estimates = [each for each in estimates if name_key(each.name) == name_key(arguments.product)]
        if not estimates:
            raise FreshError(
                f"There are no sales of {arguments.product!r}. The file has {listed(sales.names)}."
            )
    chosen = estimates[0] if len(estimates) == 1 else pooled(sales)
    if arguments.out:
        with replacing(arguments.out) as draft:
            draft.write_text(report.scenario_file(chosen, sales.currency, subject), "utf-8")
    if arguments.format == "json":
        print(json.dumps(report.as_json(sales, estimates, chosen), allow_nan=False))
        return 0
    table = report.table(estimates + [chosen] * (len(estimates) > 1))
    print(table.to_text(), table.note, *report.notes(sales, estimates), sep="\n")
    if arguments.out:
        hint = " For one product, add --product NAME." * (len(estimates) > 1)
        print(f"\nWrote {arguments.out} from the row {chosen.name!r}.{hint}")
    return 0
