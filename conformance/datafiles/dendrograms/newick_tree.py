"""A tree in Newick's notation, such as `((A:1,B:1):2.5,C:3.5);`. It gives no order to its merges."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ....spec.core.answers import Malformed
from ....spec.core.wording import Group, Sentence
from ..cells.delimited import without_brackets
from ..cells.numerals import read_numerals
from ..cells.precision import Heights, heights_of, no_heights
from ..data.point_names import Directory
from ..data.record import Data
from ..errors import ReadError
from .record import Merges
from .steps import Step, with_steps


class Fork(NamedTuple):
    members: Group
    depth: float  # from there to its leaves
    rounding: float  # of all the branches that were added up for it


def is_newick(text: str) -> bool:
    """One pair of parentheses around everything, or branch lengths in a text that ends with a semicolon."""
    text = "".join(text.split())
    if not re.match(r"(\[[^\]]*\])?\(", text):
        return False
    is_whole = re.fullmatch(r"Q+\w*(:[-+.\w]+)?;|Q", without_brackets(re.sub("'[^']*'", "", text)))
    return bool(is_whole or re.search(r":[\d.]+[,)]", text))


def read_newick(source: str, text: str, data: Data, metric: str, decimals: int | None) -> Merges:
    nodes = _nodes(source, text)
    directory = Directory(data, [node.unquoted_name or "" for node in nodes if node.is_leaf])
    reading = Merges(
        source=source,
        layout=Sentence("a tree in Newick's notation"),
        option="--layout newick",
        first_point=directory.first_point,
        is_ordered=False,
    )
    try:
        steps, depths = _forks(source, nodes, directory, decimals)
        return with_steps(reading, steps, depths, data, metric)
    except Malformed as malformed:
        return replace(reading, fault=malformed.witness)


def _nodes(source: str, text: str) -> list[Any]:
    """Children come before their parents."""
    import newick

    try:
        (root,) = newick.loads(text.strip(), strip_comments=True)
    except ValueError:
        raise ReadError(
            "{source} is not one tree in Newick's notation: "
            "look at its parentheses, and quote names that have spaces",
            source=source,
        ) from None
    except RecursionError:
        raise ReadError(
            "{source} nests its parentheses too deeply: give a table of merges", source=source
        ) from None
    nodes = [root]
    for node in nodes:
        nodes += node.descendants
    return nodes[::-1]


def _forks(
    source: str, nodes: list[Any], directory: Directory, decimals: int | None
) -> tuple[list[Step], Heights]:
    """The merges and their depths."""
    branches = _branches(source, nodes[:-1], decimals)
    tops: dict[int, Fork] = {}  # each subtree, seen from the top of its branch
    steps, forks = [], []
    for node, length, rounding in zip(nodes, [*branches.values, 0.0], [*branches.rounding, 0.0], strict=True):
        parts = [tops.pop(id(child)) for child in node.descendants]
        fork = _fork(parts) if parts else _leaf(source, node.unquoted_name or "", directory)
        tops[id(node)] = Fork(fork.members, fork.depth + length, fork.rounding + rounding)
        if len(parts) > 1:
            steps.append([part.members for part in parts])
            forks.append(fork)
    directory.require_each_once(tops[id(nodes[-1])].members)
    depths, roundings = [fork.depth for fork in forks], [fork.rounding for fork in forks]
    return steps, Heights(np.array(depths), np.array(roundings), branches.decimals)


def _branches(source: str, nodes: list[Any], decimals: int | None) -> Heights:
    texts = [node._length or "" for node in nodes]  # as written, since their digits tell their precision
    if not any(texts):
        return no_heights(len(nodes))
    lengths, _ = read_numerals(texts, "point", False, lambda _: source)
    if np.isnan(lengths).any():
        raise ReadError(
            "{source}: every branch needs a length that is a number, or none may have one", source=source
        )
    return heights_of(texts, lengths, decimals)


def _leaf(source: str, name: str, directory: Directory) -> Fork:
    if (point := directory.point(name)) is None:
        raise directory.unknown(source, name)
    return Fork(Group([point]), 0.0, 0.0)


def _fork(parts: list[Fork]) -> Fork:
    """Its depth is measured along the branches that were rounded least. The others must agree."""
    best = min(parts, key=lambda part: part.rounding)
    for part in parts:
        if abs(part.depth - best.depth) > part.rounding + best.rounding + 1e-9 * abs(best.depth):
            raise Malformed(
                "{first} and {second} must be equally far from their fork, but are at {one} and {other}",
                first=best.members,
                second=part.members,
                one=float(best.depth),
                other=float(part.depth),
            )
    return best._replace(members=Group(x for part in parts for x in part.members))
