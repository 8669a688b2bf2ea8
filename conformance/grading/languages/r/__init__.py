"""R submissions. The R files run in their process, where the grader trusts nothing."""
