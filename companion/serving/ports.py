"""Finding a port to listen on."""

import errno
import socket

from companion.settings import CannotStart, Settings

_USUAL_PORTS = range(8000, 8100)
_RESERVED_ON_WINDOWS = 10013  # as for the ranges that Hyper-V keeps
_LOOPBACK = {"0.0.0.0": ("127.0.0.1",), "::": ("127.0.0.1", "::1")}


def bind(settings: Settings) -> socket.socket:
    ports = _USUAL_PORTS if settings.port is None else [settings.port]
    for port in ports:
        try:
            listener = _listen(settings.host, port)
        except OSError as error:
            is_reserved = getattr(error, "winerror", None) == _RESERVED_ON_WINDOWS
            if error.errno != errno.EADDRINUSE and not is_reserved:
                raise CannotStart(f"Cannot listen on {settings.host}:{port}: {error}.") from error
        else:
            # Connections inherit this. Without it a small event can wait 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise CannotStart(f"Port {ports[0]} is taken. Stop what uses it, or pick another with --port.")


def _listen(host: str, port: int) -> socket.socket:
    # macOS and Windows would let us have every interface but the one that another program holds.
    for loopback in _LOOPBACK.get(host, ()):
        try:
            _server(loopback, port).close()
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise
    return _server(host, port)


def _server(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    takes_ipv4_too = host == "::" and socket.has_dualstack_ipv6()  # which QR codes carry
    return socket.create_server(
        (host, port), family=family, backlog=2048, dualstack_ipv6=takes_ipv4_too
    )
