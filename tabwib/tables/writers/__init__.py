"""The formats for which `tables.writing` needs more than a library call."""
