"""A package, so that the browser closes after these tests: its event loop would disturb others."""
