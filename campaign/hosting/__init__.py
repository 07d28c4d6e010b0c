"""What a server needs around it: a ready database, static files, backups and chores."""
