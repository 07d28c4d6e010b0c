"""Forms, and the fields and bases that both apps’ forms are made of."""
