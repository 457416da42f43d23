"""The box's side of the browser: what each page is told, and what it may ask for."""
