"""Click commands that parse, call and print."""
