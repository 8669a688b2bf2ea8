"""What runs in the process of a submission. The grader trusts nothing that it says."""
