"""The soldered board: its circuit, its layout on a prototyping HAT, and the guide made of both."""
