"""The command line: one thin file per command, which imports what it needs when it runs."""
