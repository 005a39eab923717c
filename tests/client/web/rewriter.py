import json


class Rewriter:
    """Stands between the page and the server, as a server of another version or a dishonest one."""

    def __init__(self, rewrite, swallows=lambda command: False):
        self.rewrite, self.swallows, self.sent = rewrite, swallows, []

    def route(self, page):
        server = page.connect_to_server()

        def outgoing(frame):
            self.sent.append(command := json.loads(frame))
            if not self.swallows(command):
                server.send(frame)

        page.on_message(outgoing)
        server.on_message(lambda frame: page.send(json.dumps([self.rewrite(each) for each in json.loads(frame)])))
