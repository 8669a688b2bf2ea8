"""Writing CSV that a spreadsheet can open safely."""


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula. For text only: it would spoil −1."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) or cell[:1] in ("\t", "\r") else cell
