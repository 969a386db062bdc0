"""The LaTeX in bibliographies, as plain text."""

import logging
import re
import unicodedata
from functools import lru_cache

import polars as pl
from pylatexenc.latex2text import LatexNodes2Text

_MARKUP = re.compile(
    r"""  (?P<accent> \\ (?: [`'^"~=.] | [cuvHkrdb](?![A-Za-z]) ) \ ?
                     (?: \{\\?\w\} | \\[ij]\ ? | \w ) )
        | \\ [A-Za-z]++ \{ (?!\})
        | (?P<symbol> \\ [A-Za-z]++ \ ? )
        | \\ (?P<escaped> [&%$#_{} ] )
        | \\. | [{}$]""",
    re.VERBOSE,
)

_FONT_SWITCHES = (r"\em", r"\it", r"\bf", r"\sc", r"\tt", r"\rm", r"\sf")

logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


def plain_texts(latex: pl.Series) -> pl.Series:
    """Few texts hold a command, and the others only lose their braces."""
    commands = latex.filter(latex.str.contains("\\", literal=True)).unique()
    unbraced = latex.str.replace_many({"{": "", "}": "", "$": "", "~": " "})
    tidy = unbraced.str.replace_all(r"\s{2,}|[^\S ]", " ").str.strip_chars()
    converted = pl.Series(list(map(plain_text, commands)), dtype=pl.String)
    return latex.replace_strict(commands, converted, default=tidy)


def plain_text(latex: str) -> str:
    r"""
    >>> plain_text(r"The \emph{M{\"u}ller}~{S}tra\ss e \& \Unknown $\alpha$")
    'The Müller Straße & Unknown α'
    """
    return " ".join(_MARKUP.sub(_replacement, latex).replace("~", " ").split())


def _replacement(markup: re.Match[str]) -> str:
    command = markup["accent"] or markup["symbol"]
    return _characters(command) if command else markup["escaped"] or ""


@lru_cache(maxsize=4096)
def _characters(command: str) -> str:
    """The converter is slow, so it gets single commands. An unknown one leaves its name."""
    if command.strip() in _FONT_SWITCHES:
        return ""
    try:
        text = LatexNodes2Text().latex_to_text(command.strip())
    except (ValueError, LookupError, AttributeError, TypeError):  # it lacked its arguments
        text = ""
    return unicodedata.normalize("NFC", text) or command[1:]
