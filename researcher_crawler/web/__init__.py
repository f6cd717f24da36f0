"""The editor's desk: server-rendered pages over the functions that the command line calls."""
