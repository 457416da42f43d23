"""Read the files that users type or save, and say what is wrong with them."""
