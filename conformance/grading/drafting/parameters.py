"""What each parameter of a function may stand for. A name only narrows the search: it proves nothing."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from typing import Any

from ...cases.argument import Argument, Choice, Subject
from ...cases.arguments import BASIC_METRICS, METRIC, SEED, WEIGHTS, Point
from ...operations import Operation
from ...operations.core.variants import Step, steps_of
from ..languages.language import Function

Arguments = tuple[Any, ...]  # as a question lists them

# Settings that no operation has, each with a value under which a right function gives a right answer.
THRESHOLD = 1e-12  # a parameter with the name of one may also be a radius
SETTINGS = {
    r"\w*(iter|epoch|step|[eé]tape)\w*|it|\w+[._]it|it[._]?max|n[._]?max|maxit": 300,
    r"n[._]?(init|starts?|runs|restarts|essais)|restarts": 1,
    r"verbose|verbeux|plot\w*|show\w*|affich\w*|dendrogram\w*|trace|debug": False,
    r"\w*(tol|eps|seuil|threshold|precision)\w*": THRESHOLD,
}
SINGLE_NUMBER = r"[ijk]|(n|nb|num|nombre)[._]?(of[._]|de[._])?(clust|class|group|cent)\w*"
SEVERAL = r"\w*(cent(er|re|ro[iï]de?)s|means|clusters|points|data|donn[eé]es)"
VARIANT = r"\w*(m[eé]thod|link|crit|lien|saut|strat|mode|type|kind|how|scal|init|agr[eé]g)\w*"
MEASURE = r"\w*(m[eé]tri|dist|norm)\w*"
ONLY_UNDER = {
    METRIC.name: MEASURE,
    SEED.name: r"\w*(seed|graine|random[._]state)",
    WEIGHTS.name: r"weights?|poids|masses|w|p",
    "n": r"n|(n|nb|num)[._]?(points|samples|obs|individus|ind)",
}
MOST_WORDS = 12
MOST_PARAMETERS = 7


def quoted_words(code: str) -> list[str]:
    """The names of a function's methods are among them, where it has several."""
    found = re.findall(r"""["']([^\W\d][\w+-]{1,19})["']""", code)
    if "switch(" in code:  # where R needs no quotes
        found += re.findall(r"\b([a-z]+) *=[^=]", code[code.index("switch(") :])
    return list(dict.fromkeys(found))


def parameter_lists(function: Function) -> list[tuple[str, ...]]:
    """The required parameters, then with each further optional one. A class also has those of its `fit`."""
    fit = next((method for method in function.methods if method.name == "fit"), Function("", ()))
    to_fit = tuple(name for name in fit.parameters if name not in fit.optional) or fit.parameters[:1]
    required = sum(name not in function.optional for name in function.parameters)
    counts = range(required, min(len(function.parameters), MOST_PARAMETERS) + 1)
    return [function.parameters[:count] + to_fit for count in counts]


def argument_lists(operation: Operation, function: Function, words: Sequence[str]) -> list[Arguments]:
    """Every way to give the function what the operation needs. Those that pass its method come first."""
    found: list[Arguments] = []
    for parameters in parameter_lists(function):
        for needed, others in _pools(operation, has_steps=not function.methods):
            for arguments in _placed(parameters, needed, others, words):
                if not _ends_on_a_needless_constant(function, arguments):
                    found.append(arguments)
    return sorted(found, key=lambda arguments: not (operation.choice and operation.choice.name in arguments))


def any_arguments(operation: Operation, function: Function, words: Sequence[str]) -> Iterator[Arguments]:
    """For an operation that needs none of its arguments. The likeliest names come first."""
    parameters = parameter_lists(function)[0]
    pool = sorted(operation.arguments, key=lambda each: each.name not in map(str.lower, parameters))
    for count in range(min(len(parameters), 3), 0, -1):
        for chosen in combinations(pool, count):
            yield from _placed(parameters, list(chosen), [], words)


def _ends_on_a_needless_constant(function: Function, arguments: Arguments) -> bool:
    last = min(len(arguments), len(function.parameters)) - 1
    is_constant = last >= 0 and not isinstance(arguments[last], str)
    return is_constant and function.parameters[last] in function.optional


def _pools(operation: Operation, has_steps: bool) -> Iterator[tuple[list[Argument], list[Argument]]]:
    """What a function must take, and what else it may: for the operation itself, then for each small step."""
    steps = list(steps_of(operation)) if has_steps else []
    optional = [each for each in operation.arguments if each.is_optional or each is operation.choice]
    alongside = [argument for step in steps if not step.instead_of for argument in step.arguments]
    for step in (Step((), lambda case: []), *(step for step in steps if step.instead_of)):
        of_step = [each for each in step.arguments if each.is_optional]
        for chosen, passed_over in _alternatives(operation, optional, step):
            yield [*step.needed, *chosen], [*of_step, *optional, *alongside, *passed_over]


def _alternatives(
    operation: Operation, optional: list[Argument], step: Step
) -> Iterator[tuple[list[Argument], list[Argument]]]:
    """One argument for each role that the step leaves, and the others that may come with it."""
    named = {argument.name: argument for argument in operation.arguments if argument not in optional}
    roles = dict.fromkeys(tuple(operation.alternatives(each)) for each in named.values())
    left = [[named[name] for name in role] for role in roles if not {*role} & {*step.instead_of}]
    others = [each for role in left for each in role if not isinstance(each, Subject)]
    for chosen in product(*left):
        yield list(chosen), [each for each in others if each not in chosen]


def _placed(
    parameters: Sequence[str], needed: list[Argument], others: list[Argument], words: Sequence[str]
) -> Iterator[Arguments]:
    for places in permutations(range(len(parameters)), len(needed)):
        taken = dict(zip(places, needed, strict=True))
        options = [
            [taken[at].name] * _may_be(name, taken[at], words)
            if at in taken
            else [each.name for each in others if _may_be(name, each, words)] + _constants(name, words)
            for at, name in enumerate(parameters)
        ]
        for arguments in product(*options):
            names = [each for each in arguments if isinstance(each, str)]
            if len(names) == len(set(names)):
                yield arguments


def _fits(pattern: str, parameter: str) -> bool:
    return bool(re.fullmatch(pattern, parameter, re.I))


def _may_be(parameter: str, argument: Argument, words: Sequence[str]) -> bool:
    if isinstance(argument, Choice):
        return _fits(VARIANT, parameter) and bool({*argument.values} & {*words})
    if argument is METRIC and not {*BASIC_METRICS} <= {*words}:
        return False
    if argument.name in ONLY_UNDER and not isinstance(argument, Subject):
        return _fits(ONLY_UNDER[argument.name], parameter)
    settings = [value for pattern, value in SETTINGS.items() if _fits(pattern, parameter)]
    if settings or _fits(SINGLE_NUMBER, parameter):
        return not argument.forms and settings in ([], [THRESHOLD])
    return not (isinstance(argument, Point) and _fits(SEVERAL, parameter))


def _constants(parameter: str, words: Sequence[str]) -> list[Any]:
    if settings := [value for pattern, value in SETTINGS.items() if _fits(pattern, parameter)]:
        return settings[:1]
    if _fits(ONLY_UNDER[SEED.name], parameter):
        return [0]
    is_a_word = _fits(VARIANT, parameter) or _fits(MEASURE, parameter)
    return [{"value": word} for word in words[:MOST_WORDS]] if is_a_word else []
