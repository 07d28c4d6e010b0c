"""The JSON API. It calls the same services as the pages, and its routes and fields are public."""
