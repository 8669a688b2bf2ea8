"""Python submissions. All but `language` runs in their process, where the grader trusts nothing."""
