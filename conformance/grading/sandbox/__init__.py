"""Starting a submission quickly, in a process that can do no harm."""
