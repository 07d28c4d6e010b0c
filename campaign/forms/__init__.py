"""Forms read what people type. Whether it may be done is for the services to judge."""
