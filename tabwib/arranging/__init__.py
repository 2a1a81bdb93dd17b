"""A tagged table as a book in chapters."""
