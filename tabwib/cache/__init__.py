"""What is built once from the pinned sources, and kept in the user's cache."""
