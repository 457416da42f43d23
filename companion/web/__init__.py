"""`companion web`: the pages and their server, in a process apart from the box."""
