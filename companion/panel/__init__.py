"""Where each bought part sits on the box, and the drilling template that shows it."""
