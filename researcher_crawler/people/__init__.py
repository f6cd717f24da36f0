"""Names, institutions, and whose page a page is."""
