"""Products as a table, whose CSV and XLSX can be imported again."""

from collections.abc import Sequence

from fresh.products.text import write_product
from fresh.store.products import FIELDS, Product
from fresh.tables.table import Table, text


def product_table(products: Sequence[Product], amounts_as_numbers: bool = False) -> Table:
    """As text, a price has one reading only, whichever decimal mark its reader expects."""

    def row(product: Product) -> list[object]:
        amounts = {"price": product.price, "cost_price": product.cost_price} if amounts_as_numbers else {}
        return list({**write_product(product), **amounts}.values())

    titles = (title[0].upper() + title[1:] for title in FIELDS.values())
    return Table("Products", dict.fromkeys(titles, text), list(map(row, products)))


def export_products(products: Sequence[Product], as_workbook: bool) -> bytes:
    if not as_workbook:
        return product_table(products).to_csv()
    from fresh.tables.workbook import to_xlsx  # Slow to import.

    return to_xlsx(product_table(products, amounts_as_numbers=True))
