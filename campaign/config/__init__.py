"""Settings, root addresses, the ASGI application and the command line."""
