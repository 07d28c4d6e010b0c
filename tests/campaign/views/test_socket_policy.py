import pytest


@pytest.mark.parametrize(
    ("host", "allowed"),
    [
        ("localhost:9000", {"'self'", "ws://localhost:9000"}),
        ("[::1]:8000", {"'self'"}),
        ("unknown.example.org", {"'self'"}),
    ],
)
def test_the_policy_names_this_site_s_socket_and_no_other(db, client, host, allowed):
    policy = client.get("/sign-in", headers={"host": host}).headers["Content-Security-Policy"]
    directives = {name: set(sources) for name, *sources in map(str.split, policy.split(";"))}
    assert directives["connect-src"] == allowed
