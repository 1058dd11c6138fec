// Runs inside a network namespace, and joins a loopback port there to the scripted model's Unix socket outside.
import { connect, createServer } from "node:net";

const [port, socket] = process.argv.slice(2);

createServer((client) => {
  const model = connect(socket);
  client.on("error", () => model.destroy()).pipe(model);
  model.on("error", () => client.destroy()).pipe(client);
}).listen(Number(port), "127.0.0.1", () => console.log("ready"));

process.stdin.on("end", () => process.exit()).resume();
