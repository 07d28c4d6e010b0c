"""The rules file: its shape, and how it is read and written. A campaign stores its system in the same shape."""
