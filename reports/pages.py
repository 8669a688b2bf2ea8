"""HTML pages, from the templates beside this module. Whatever is not Markup is escaped."""

from typing import Any

import jinja2

from .language import translator

ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader(str(__package__)),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
ENVIRONMENT.globals["kind"] = lambda thing: type(thing).__name__  # pyright: ignore[reportArgumentType]


def render(page: str, /, language: str = "en", **context: Any) -> str:
    """Fill a template, in which `_("text")` translates. A macro sees `_` if imported `with context`."""
    return ENVIRONMENT.get_template(page).render(context, language=language, _=translator(language))
