"""Each panel turns its view into sprites, inside the rectangle that the layout gave it."""
