"""Reading users' files, and a group's shared papers."""
