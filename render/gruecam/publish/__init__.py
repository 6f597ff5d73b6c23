"""Platforms, batches, captions, post text and web pages."""
