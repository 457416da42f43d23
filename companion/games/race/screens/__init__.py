"""The race at the table: what each press means, and what the box shows."""
