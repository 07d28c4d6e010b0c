"""Moving data in and out. A whole campaign travels as one file, and a party as a roster."""
