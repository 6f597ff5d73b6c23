"""Films an agent playing a text adventure."""
