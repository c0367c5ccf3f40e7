"""Fills the HTML templates. Every value is escaped, unless it is `Markup`."""

from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(loader=PackageLoader("fresh.reports"), autoescape=True, undefined=StrictUndefined)


def render(template: str, /, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)
