"""Writing an assignment from the teacher's solution, by trying its functions against the operations."""
