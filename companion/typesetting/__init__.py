"""Text to pictures: on the OLED and on paper."""
