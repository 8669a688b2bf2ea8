"""A mutant, as the oracle sees it."""

from clusterspec.conformance.protocol.worker import plain
from tests.conformance.in_process import InProcess

from .inputs import KINDS, oracles
from .oracle import Oracle


class Subject:
    def __init__(self, source, program):
        self.engine, self.program = InProcess(source), InProcess(program)  # the mutant, and the right one
        self.operation = self.engine.operation.name
        [self.method] = self.program.methods()

    def replies(self, *kinds):
        """Each input's oracle, with the mutant's reply. A hang ends the series."""
        for kind in kinds:
            for seed, oracle in enumerate(oracles(self.operation, self.engine.named, self.method, kind)):
                yield oracle, (reply := self.engine.reply(oracle.given, seed))
                if reply.kind == "timeout":
                    return

    def answers(self, *kinds):
        return [(oracle, reply.answer) for oracle, reply in self.replies(*kinds) if reply.kind == "answer"]

    def failures(self, *kinds):
        return (oracle for oracle, reply in self.replies(*kinds) if not oracle.accepts(reply.answer))

    def is_wrong(self):
        return any(self.failures(*KINDS)) or self.loses_clusters()

    def is_wrong_in(self, trial):
        given = {name: plain(value) for name, value in trial.call.arguments.items()}
        return not Oracle(self.operation, given).accepts(trial.reply.answer)

    def loses_clusters(self):
        """It draws its own starts, and often ends with too few clusters on distinct points."""
        if self.operation != "kmeans" or "k" not in self.engine.named:
            return False
        short = [len(set(labels)) < oracle.given["k"] for oracle, (_, labels) in self.answers("real")]
        return sum(short) > len(short) / 5
