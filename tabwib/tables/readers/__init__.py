"""The formats that `tables.reading` opens, and the steps that they share."""
