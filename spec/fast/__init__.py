"""Fast searches for a witness. They state no rule: the clauses that call them do."""
