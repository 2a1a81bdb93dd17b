"""The studies and their results, for the report and for the tables in the docs."""
