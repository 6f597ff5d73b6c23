"""Bundled fonts and icons."""
