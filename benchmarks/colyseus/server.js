// Listens on a free port of loopback, and prints its address.

import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { NumericaRoom } from "./room.js";

// The default is a ping every 3 s. Numerica pings after 8, so this does too.
const transport = new WebSocketTransport({ pingInterval: 8000 });
const server = new Server({ transport, greet: false });
server.define("numerica", NumericaRoom);
await server.listen(0, "127.0.0.1", 4096);
console.log(`Serving rooms at http://127.0.0.1:${transport.server.address().port}/`);
