"""The journal: the locked write that every change goes through, its sentences, and acting once on a request."""
