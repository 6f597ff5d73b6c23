"""Many posts at once: requests become jobs, executors run them, and a folder takes what they make."""
