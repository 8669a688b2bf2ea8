"""The report as JUnit XML: a suite for each engine, and a test for each clause."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from .record import Record
from .terminal import failure


def junit(record: Record) -> str:
    root = Element("testsuites", _totals(record, None), name="clusterspec")
    del root.attrib["skipped"]  # Jenkins' schema allows it on a suite only
    suites = {name: SubElement(root, "testsuite", _totals(record, name), name=name) for name in record.names}
    for result in record.results:
        test = SubElement(
            suites[result.engine],
            "testcase",
            classname=f"{result.engine}.{result.operation}",
            name=result.clause,
        )
        if result.is_broken:
            message = result.counterexample.witness if result.counterexample else result.message or ""
            tag = "failure" if result.status == "fail" else "error"
            SubElement(test, tag, message=message).text = failure(result)
        elif result.status != "pass":
            SubElement(test, "skipped", message=result.status)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True).decode() + "\n"


def _totals(record: Record, engine: str | None) -> dict[str, str]:
    counts = record.counts(engine)
    skipped = counts["unsupported"] + counts["undecided"]
    totals = {
        "tests": counts.total(),
        "failures": counts["fail"],
        "errors": counts["error"],
        "skipped": skipped,
    }
    return {name: str(count) for name, count in totals.items()}
