"""How large a question's inputs may be, by what the solution costs. Students' code is seldom faster."""

from ..marking.question_run import QuestionRun
from ..sandbox.program import Answer

SECONDS = 0.08  # for all the inputs of a question
FEWEST_POINTS = 8
FEWEST_FOR_PAIRS = 5  # where the function is called for each two points, and so meets many inputs anyway


def max_size_for(run: QuestionRun) -> int:
    trials = run.trials
    is_by_pairs = any(isinstance(t.reply, Answer) and len(t.reply.returned) > t.case.size for t in trials)
    least = max(run.operation.marking.least_size, FEWEST_FOR_PAIRS if is_by_pairs else FEWEST_POINTS)

    def cost(size: int) -> float:
        return sum(trial.reply.seconds for trial in trials if trial.case.size <= size)

    affordable = [size for size in {trial.case.size for trial in trials} if cost(size) <= SECONDS]
    return run.question.max_size if cost(run.question.max_size) <= SECONDS else max([least, *affordable])
