"""Who plays, what day it is, and what happened."""
