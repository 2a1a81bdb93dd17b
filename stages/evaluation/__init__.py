"""The scores, intervals and tables of a run's test rows."""
