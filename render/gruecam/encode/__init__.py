"""Frames to MP4 and GIF; sound; edits."""
