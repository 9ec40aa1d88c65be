"""The floor for a round trip: a bare `selectors` echo server.

usage: python -m scripts.benchmarks.echo SOCKET
"""

import selectors
import socket
import sys

listener = socket.create_server(sys.argv[1], family=socket.AF_UNIX)
selector = selectors.DefaultSelector()
selector.register(listener, selectors.EVENT_READ)
while True:
    for key, _ in selector.select():
        peer = key.fileobj
        if peer is listener:
            selector.register(listener.accept()[0], selectors.EVENT_READ)
        elif data := peer.recv(4096):
            peer.send(data)
        else:
            selector.unregister(peer)
            peer.close()
