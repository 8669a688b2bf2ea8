import gc
import signal

# A shell ignores Ctrl-C for what it runs in the background, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The cases of every operation stay in memory, and each collection would walk through them all.
gc.set_threshold(100_000)
