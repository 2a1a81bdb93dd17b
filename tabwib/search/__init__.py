"""From a pasted text, a subject or a reference to its sources."""
