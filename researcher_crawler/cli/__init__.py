"""The command line. Each module holds one command, which only calls the library."""
