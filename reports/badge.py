"""The verdict as an SVG badge."""

from . import summary
from .pages import render
from .record import Record


def badge(record: Record) -> str:
    color = "#b92b31" if record.failures else "#14703f" if record.counts()["pass"] else "#5a626b"
    return render("badge.svg", text=summary.verdict(record), color=color)
