"""Engines that run in this process, for tests and measures that try hundreds of them."""

import gc
import signal
import time
import warnings

from clusterspec.conformance.cases import suite
from clusterspec.conformance.operations.core.registry import operations
from clusterspec.conformance.protocol import worker
from clusterspec.conformance.protocol.connection import Reply
from clusterspec.conformance.run.examination import Examination
from clusterspec.conformance.run.signature import Signature

CPU_SECONDS = 0.2  # after which a call is taken to hang


def _stop(*_):
    raise TimeoutError


class InProcess:
    """Stands for the connection to an engine that has one function, given as source."""

    def __init__(self, source, operation=None):
        self.code = compile(source, "engine.py", "exec")
        self.close()
        self.operation = operation or next(operations()[name] for name in self.names if name in operations())
        parameters = worker.parameters(self.names[self.operation.name])
        self.named = tuple(each.name for each in parameters)
        required = frozenset(each.name for each in parameters if each.default is each.empty)
        self.signature = Signature(self.operation, frozenset(self.named), required)

    def close(self):
        """Forget all, as a fresh process does."""
        self.names = {}
        exec(self.code, self.names)

    def ask(self, requests, seconds):
        for request in requests:
            yield (reply := self.reply(request.arguments, request.random_seed))
            if reply.kind == "timeout":
                return

    def reply(self, arguments, seed=0):
        kinds = {each.name: each for each in self.operation.arguments}
        arguments = {name: kinds[name].typed(worker.plain(value)) for name, value in arguments.items()}
        worker.seed_generators(seed)
        signal.signal(signal.SIGPROF, _stop)
        start = time.process_time()
        gc.disable()  # its pauses are not the engine's
        try:
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
            with warnings.catch_warnings(action="ignore"):
                answer = worker.plain(self.call(arguments))
            return Reply("answer", answer, seconds=time.process_time() - start)
        except NotImplementedError:
            return Reply("unsupported")
        except (TimeoutError, MemoryError):
            return Reply("timeout", message="it gave no answer", seconds=CPU_SECONDS)
        except Exception as error:
            return Reply("raised", message=f"{type(error).__name__}: {error}")
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            gc.enable()

    def call(self, arguments):
        return self.names[self.operation.name](**arguments)

    def methods(self):
        """Those that it does not decline, or just None."""
        calls = {
            case.method: call for case in suite(self.operation)[:200] if (call := self.signature.pose(case))
        }
        return [
            name for name, call in calls.items() if self.reply(call.request.arguments).kind != "unsupported"
        ]

    def examined(self, cases):
        examination = Examination(self, self.signature, self.names.get("CONVENTIONS", {}))
        examination.run(cases)
        return examination
