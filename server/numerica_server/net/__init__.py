"""The port: WebSockets and a little HTTP, on the Sans-I/O layer of websockets."""
