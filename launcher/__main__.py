"""`python -m clusterspec`, for when the command is not on the PATH."""

from clusterspec.conformance.cli import main

main(prog_name="clusterspec")
