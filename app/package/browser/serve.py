"""Serves the site to this machine alone, for ./run web."""
import argparse
import contextlib
import functools
import http.server

# A browser keeps its stored work by port, so the same one is taken whenever it is free.
USUAL_PORT = 8000


def listen(folder: str, port: int) -> http.server.ThreadingHTTPServer:
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    return http.server.ThreadingHTTPServer(("127.0.0.1", port), handler)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--port", type=int)
    options = parser.parse_args()
    try:
        server = listen(options.folder, USUAL_PORT if options.port is None else options.port)
    except (OSError, OverflowError) as error:
        if options.port is not None:
            parser.exit(2, f"Port {options.port} cannot be used: {error}\n")
        server = listen(options.folder, 0)
    print(f"Serving at http://127.0.0.1:{server.server_port}/ until Ctrl+C", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
