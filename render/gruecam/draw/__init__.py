"""Views in, pixels out."""
