"""A lab's own shapes, rules and files."""
