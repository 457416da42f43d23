"""Read word lists as people keep them. `shapes` chooses the reader, and `cards` pairs up."""
