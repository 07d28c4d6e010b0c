"""A stand-in for Tailscale Funnel, on loopback. It ends TLS, keeps the Host, and sets the headers that Funnel sets."""

import socket
import socketserver
import ssl
import subprocess
import threading
from contextlib import suppress
from select import select

VISITOR = "203.0.113.7"


def make_certificate(folder):
    """Returns one file that holds a certificate for localhost, and its key."""
    file = folder / "localhost.pem"
    subject = ("-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost")
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1", *subject]
    subprocess.run([*command, "-keyout", file, "-out", file], check=True, capture_output=True)
    return file


class Tunnel(socketserver.ThreadingTCPServer):
    """A test may change `visitor`, `passes_sockets` or `port` as it runs. With no visitor, none is named."""

    daemon_threads = True

    def __init__(self, port, certificate):
        super().__init__(("127.0.0.1", 0), Relay)
        self.port, self.visitor, self.passes_sockets = port, VISITOR, True
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(certificate)
        self.url = f"https://localhost:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Relay(socketserver.BaseRequestHandler):
    """Each connection carries one request, or one WebSocket."""

    def handle(self):
        with suppress(OSError), self.server.tls.wrap_socket(self.request, server_side=True) as visitor:
            received = b""
            while b"\r\n\r\n" not in received and (piece := visitor.recv(65_536)):
                received += piece
            head, _, body = received.partition(b"\r\n\r\n")
            with socket.create_connection(("127.0.0.1", self.server.port)) as site:
                site.sendall(self.forwarded(head.decode()).encode() + body)
                self.carry(visitor, site)

    def forwarded(self, head):
        tunnel = self.server
        is_a_socket = "upgrade: websocket" in head.lower() and tunnel.passes_sockets
        lines = [line for line in head.split("\r\n") if not line.lower().startswith(("x-forwarded", "connection:"))]
        lines += [
            f"Connection: {'Upgrade' if is_a_socket else 'close'}",
            f"X-Forwarded-Host: {tunnel.url.removeprefix('https://')}",
            "X-Forwarded-Proto: https",
            "Tailscale-Funnel-Request: ?1",
            *([f"X-Forwarded-For: {tunnel.visitor}"] if tunnel.visitor else []),
        ]
        return "\r\n".join([*lines, "", ""])

    def carry(self, visitor, site):
        while True:
            for source in [visitor] if visitor.pending() else select([visitor, site], [], [])[0]:
                if not (piece := source.recv(65_536)):
                    return
                (site if source is visitor else visitor).sendall(piece)
