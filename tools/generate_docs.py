"""Write the pages that come from the source:  python tools/generate_docs.py"""

import json
from pathlib import Path

from clusterspec.reports.clauses import reference
from clusterspec.reports.files import write_atomically
from clusterspec.reports.record import schema


def generated() -> dict[str, str]:
    return {"clauses.md": reference(), "report.schema.json": json.dumps(schema(), indent=1) + "\n"}


if __name__ == "__main__":
    for name, content in generated().items():
        write_atomically(Path(__file__).parent.parent / "docs" / name, content)
