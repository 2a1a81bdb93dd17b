"""What is asked of a given text before any model reads it: its container, language and kind."""
