"""Running engines against the spec: cases, runner, diagnosis, grading, and the commands."""
