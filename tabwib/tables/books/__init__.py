"""Cutting a book into rows: one for each hadith."""
